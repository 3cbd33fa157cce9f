"""Puts the puzzles, the scripts and the styles into one page."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from .._support.deadline import Deadline
from ..board.colours import region_colours
from ..board.grid import line_of
from ..explanation.deduction import deductions
from ..ladder import solve
from ..language import Catalogue, Language, catalogue_of
from ..language.messages import rules_of
from ..puzzle import Puzzle
from ..render.labels import shown_label
from ..render.scene import lettered_cells, wall_paths
from ..render.svg import path_data
from ..techniques.catalogue import LAST_SCAN, TECHNIQUES
from .bundle import bundle, script_json, web_file

MAX_PUZZLES = 2000


def game_html(
    puzzles: Iterable[Puzzle],
    title: str,
    *,
    by_level: bool = False,
    language: Language | Catalogue = "en",
) -> str:
    """The puzzles keep their order. With `by_level`, each difficulty gets a button."""
    words, title = catalogue_of(language), escape(title.encode(errors="replace").decode())
    data = script_json({"puzzles": list(map(game_level, puzzles)), "byLevel": by_level})
    script = bundle("main.js", [words], is_for_the_game)
    return filled_page(
        web_file("page.html"),
        words,
        title=title,
        head=f"<title>{title}</title>\n    <style>\n{game_style()}\n    </style>",
        scripts=f'<script id="data" type="application/json">{data}</script>\n'
        f'    <script type="module">\n{script}\n    </script>',
    )


def game_style() -> str:
    return "".join(map(web_file, ("style.css", "board.css", "print.css")))


def is_for_the_game(id: str) -> bool:
    """Whether the game's scripts may need this entry of a catalogue."""
    return not id.startswith(("book.", "penpa.", "site.", "violation."))


def filled_page(template: str, words: Catalogue, **html: str) -> str:
    """A template in which each `{{name}}` has become that part of `html`, or else that message."""
    parts = {"language": escape(words.tag), "direction": words.direction, **html}

    def filled(name: re.Match[str]) -> str:
        return parts[name[1]] if name[1] in parts else escape(words.say(name[1]))

    # One pass, so that a title which looks like a placeholder stays as it is.
    return re.sub(r"\{\{([\w.]+)\}\}", filled, template)


def _long_steps(puzzle: Puzzle) -> Iterator[dict[str, Any]]:
    """As much of the steps as the kit reads: the cells that it should try to suppose a star on."""
    if puzzle.rating.technique in TECHNIQUES[: LAST_SCAN + 1]:
        return
    for found in deductions(solve(puzzle.board, Deadline())):
        if found.rung > LAST_SCAN:
            yield {"technique": TECHNIQUES[found.rung], "dots": found.dots}


def game_level(puzzle: Puzzle) -> dict[str, Any]:
    """A level for the kit, and what it takes to draw it."""
    board = puzzle.board
    return {
        "id": line_of(board),
        "size": board.size,
        "stars": board.stars,
        "regions": board.regions.tolist(),
        "given": board.given,
        "solution": puzzle.solution,
        "steps": list(_long_steps(puzzle)),
        "label": shown_label(puzzle.label),
        "difficulty": puzzle.rating.difficulty,
        "rule": rules_of(board),
        "colours": region_colours(board),
        "walls": path_data(wall_paths(board)),
        "lettered": list(lettered_cells(board, every_region=True)),
        "split": list(lettered_cells(board, every_region=False)),
    }
