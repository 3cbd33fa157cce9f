"""The browser game, as one self-contained HTML file. See docs/game.md."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from html import escape
from importlib import resources
from typing import Any

from .._support.arguments import whole_number
from .._support.seeds import Seed
from ..board import Board
from ..board.cells import Cell
from ..board.colours import region_colours
from ..board.grid import BoardLike, line_of
from ..board.rules import rule_text
from ..explanation.solve import explain
from ..explanation.step import Step, revealed_star
from ..pack import generate_pack
from ..puzzle import Puzzle
from ..render.scene import lettered_cells, wall_paths
from ..render.step_scene import block_outlines
from ..render.svg import path_data
from ..techniques.catalogue import DIFFICULTIES, RATINGS
from ..verify import proved_puzzles

USUAL_COUNT = 50
MAX_PUZZLES = 2000

# In the order in which they need each other.
_SCRIPTS = ("rules", "game", "saves", "hints", "timer", "dom", "view", "tips", "input", "main")
_IMPORT_OR_EXPORT = re.compile(r'^import [^;]*? from "\./\w+\.js";\n|^export ', re.M)


def fresh_puzzles(count: int, seed: Seed) -> tuple[int, Iterator[Puzzle]]:
    """`count` puzzles for each level, and how many that makes."""
    count = whole_number("count", count, 1, MAX_PUZZLES // len(DIFFICULTIES))
    return count * len(DIFFICULTIES), generate_pack(dict.fromkeys(DIFFICULTIES, count), seed=seed)


def game_html(boards: Iterable[BoardLike], title: str) -> str:
    puzzles = {p.board: p for p in proved_puzzles(boards, MAX_PUZZLES, "game")}.values()
    by_level = sorted(puzzles, key=lambda puzzle: RATINGS.index(puzzle.rating.difficulty))
    levels = [
        {"name": name.title(), "puzzles": [_puzzle_data(puzzle) for puzzle in group]}
        for name, group in itertools.groupby(by_level, lambda puzzle: puzzle.rating.difficulty)
    ]
    parts = {
        "title": escape(title.encode(errors="replace").decode()),
        "style": _source("style.css") + _source("board.css"),
        "levels": json.dumps(levels, separators=(",", ":")).replace("<", "\\u003c"),
        "script": "\n".join(_IMPORT_OR_EXPORT.sub("", _source(f"{name}.js")) for name in _SCRIPTS),
    }
    # One pass, so that a title which looks like a placeholder stays as it is.
    return re.sub(r"\{\{(\w+)\}\}", lambda match: parts[match[1]], _source("page.html"))


def _source(name: str) -> str:
    return resources.files(__name__).joinpath("web", name).read_text(encoding="utf-8")


def _indices(board: Board, cells: Iterable[Cell]) -> list[int]:
    return [row * board.size + column for row, column in cells]


def _step_data(board: Board, step: Step) -> dict[str, Any]:
    data = {
        "where": step.where,
        "why": step.text,
        "focus": _indices(board, step.focus),
        "stars": _indices(board, step.stars),
        "dots": _indices(board, step.dots),
    }
    if step.blocks:
        data["blocks"] = path_data(block_outlines(step.blocks))
    if step.consequences:
        data["ghostStars"] = _indices(board, (c for s in step.consequences for c in s.stars))
        data["ghostDots"] = _indices(board, (c for s in step.consequences for c in s.dots))
    return data


def _puzzle_data(puzzle: Puzzle) -> dict[str, Any]:
    board, steps = puzzle.board, explain(puzzle.board)
    reached = {cell for step in steps for cell in step.stars}
    steps += [revealed_star(cell) for cell in puzzle.solution if cell not in reached]
    return {
        "id": line_of(board),
        "size": board.size,
        "stars": board.stars,
        "rule": rule_text(board),
        "regions": board.regions.ravel().tolist(),
        "colours": region_colours(board),
        "walls": path_data(wall_paths(board)),
        "lettered": _indices(board, lettered_cells(board, every_region=True)),
        "split": _indices(board, lettered_cells(board, every_region=False)),
        "solution": _indices(board, puzzle.solution),
        "steps": [_step_data(board, step) for step in steps],
    }
