"""Prints the steps of a solve, wrapped to a terminal's width."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .._support.words import printable
from ..board.cells import cell_name
from ..board.grid import REGION_LETTERS, Board
from ..explanation.solve import passages
from ..explanation.step import Step
from ..language import Catalogue

if TYPE_CHECKING:
    pass


_WIDTH = 96
#: How a cell that cannot hold a star is drawn in a terminal.
DOT = "."


def print_wrapped(texts: Iterable[str], indent: str = "") -> None:
    indents: dict[str, Any] = {"initial_indent": indent, "subsequent_indent": indent}
    for text in texts:
        print(textwrap.fill(printable(text), _WIDTH, break_on_hyphens=False, **indents))


def _print_step(step: Step, words: Catalogue) -> None:
    marks = [
        words.say(id, cells=" ".join(map(cell_name, cells)))
        for id, cells in (("new_stars", step.stars), ("new_dots", step.dots))
        if cells
    ]
    print_wrapped([*step.paragraphs(), *marks], "   ")


def print_steps(
    board: Board, steps: Sequence[Step], words: Catalogue, labels: Sequence[str] = REGION_LETTERS
) -> None:
    for passage in passages(steps, words, labels):
        print(printable(passage.heading(words)))
        _print_step(passage.step, words)
    placed = len(board.given) + sum(len(step.stars) for step in steps)
    if missing := board.size * board.stars - placed:
        print_wrapped([words.say("stuck", missing=missing)])
