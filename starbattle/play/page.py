"""Puts the puzzles, the scripts and the styles into one page."""

import itertools
import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib import resources
from typing import Any

from .._support.deadline import Deadline
from ..board.cells import Cell
from ..board.colours import region_colours
from ..board.grid import Board, line_of
from ..board.rules import rule_text
from ..board.units import UNIT_KINDS
from ..explanation.deduction import deductions
from ..explanation.step import Term
from ..formats.pack_record import compact_json
from ..ladder import solve
from ..puzzle import Puzzle
from ..render.scene import lettered_cells, wall_paths
from ..render.svg import path_data
from ..techniques.catalogue import LAST_SCAN, TECHNIQUES

MAX_PUZZLES = 2000

_IMPORT = re.compile(r'^import [^;]*? from "\./(\w+)\.js";\n', re.M)


def game_html(
    puzzles: Iterable[Puzzle], title: str, labels: Sequence[str] = (), *, by_level: bool = False
) -> str:
    """The puzzles keep their order. With `by_level`, each difficulty gets a button."""
    named = zip(puzzles, itertools.chain(labels, itertools.repeat("")), strict=False)
    data = {"puzzles": [_puzzle_data(*each) for each in named], "byLevel": by_level}
    parts = {
        "title": escape(title.encode(errors="replace").decode()),
        "style": _source("style.css") + _source("board.css"),
        "data": compact_json(data).replace("<", "\\u003c"),
        "script": "\n".join(_scripts("main", {}).values()),
    }
    # One pass, so that a title which looks like a placeholder stays as it is.
    return re.sub(r"\{\{(\w+)\}\}", lambda match: parts[match[1]], _source("page.html"))


def _source(name: str) -> str:
    return resources.files(__package__).joinpath("web", name).read_text(encoding="utf-8")


def _scripts(name: str, found: dict[str, str]) -> dict[str, str]:
    """A script after all that it imports. A page opened from disk cannot load modules."""
    if name not in found:
        text = _source(f"{name}.js")
        for imported in _IMPORT.findall(text):
            _scripts(imported, found)
        found[name] = re.sub(r"(?m)^export ", "", _IMPORT.sub("", text))
    return found


def _indices(board: Board, cells: Iterable[Cell]) -> list[int]:
    return [row * board.size + column for row, column in cells]


def _sum_data(board: Board, terms: Sequence[Term]) -> dict[str, Any]:
    return {
        "units": [
            [UNIT_KINDS.index(t.kind) * board.size + t.index, t.times]
            for t in terms
            if t.index is not None
        ],
        "blocks": [[_indices(board, t.cells), t.times] for t in terms if t.index is None],
    }


def _puzzle_data(puzzle: Puzzle, label: str) -> dict[str, Any]:
    """The page works out the scans for itself, and is told where the longer arguments are."""
    board = puzzle.board
    needs_more = puzzle.rating.technique not in TECHNIQUES[: LAST_SCAN + 1]
    steps = list(deductions(solve(board, Deadline()))) if needs_more else []
    return {
        "id": line_of(board),
        "label": label,
        "level": puzzle.rating.difficulty.title(),
        "size": board.size,
        "stars": board.stars,
        "rule": rule_text(board),
        "regions": board.regions.ravel().tolist(),
        "colours": region_colours(board),
        "walls": path_data(wall_paths(board)),
        "lettered": _indices(board, lettered_cells(board, every_region=True)),
        "split": _indices(board, lettered_cells(board, every_region=False)),
        "solution": _indices(board, puzzle.solution),
        "refuted": _indices(board, (step.dots[0] for step in steps if step.chain)),
        "sums": [_sum_data(board, step.terms) for step in steps if step.terms],
    }
