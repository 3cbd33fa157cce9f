"""What `analyse` knows of a draft, as the marks and the words that the page shows."""

from collections.abc import Sequence
from typing import Any

from .._support.deadline import Deadline
from ..analysis import analyse_by, settled_cells, verdict_of
from ..board.grid import Board
from ..explanation.narrator import Wording
from ..explanation.step import Step
from ..language import catalogue_of
from ..model_queries import some_solutions
from ..rating import rate_by
from .draft import numbered
from .fields import Fields

_COUNT_LIMIT = 1000
_FEW_SOLUTIONS = 24


def analysis(fields: Fields, deadline: Deadline) -> dict[str, Any]:
    board, labels = fields.draft()
    found = analyse_by(board, _COUNT_LIMIT, deadline, Wording(catalogue_of(), labels))
    settled = settled_cells(board, found)
    marks = {
        "star": settled.reached_stars,
        "dot": settled.reached_dots,
        "ghost-star": settled.further_stars,
        "ghost-dot": settled.further_dots,
        "focus": settled.conflict,
    }
    return {
        "count": found.count,
        "verdict": verdict_of(found) + _note_on_free_cells(fields.get("line", ""), labels),
        "hasDetails": 0 < found.count <= _FEW_SOLUTIONS,
        "marks": {name: numbered(cells, board) for name, cells in marks.items()},
        "warnings": [
            {"text": fault.text, "cells": numbered(fault.cells, board)} for fault in found.faults
        ],
        "steps": [_step(step, board) for step in found.steps],
    }


def details(fields: Fields, deadline: Deadline) -> dict[str, Any]:
    """The solutions, and a unique board's rating. Asked for apart, so the analysis comes first."""
    board = fields.draft().board
    solutions = some_solutions(board, _FEW_SOLUTIONS, deadline)
    return {
        "solutions": sorted(numbered(solution, board) for solution in solutions),
        "rating": _rating(board, deadline) if len(solutions) == 1 else "",
    }


def _note_on_free_cells(line: str, labels: Sequence[str]) -> str:
    """With one region left to draw, the free cells count as it. Say which letter it was given."""
    undrawn = set(labels) - set(line.partition(".")[2])
    return "".join(f" (the free cells are region {letter})" for letter in undrawn)


def _rating(board: Board, deadline: Deadline) -> str:
    rating = rate_by(board, deadline)
    if rating.technique is None:
        return "unrated: logic alone does not finish it"
    return f"{rating.difficulty}, score {rating.score:g}; hardest technique: {rating.technique}"


def _step(step: Step, board: Board) -> dict[str, Any]:
    supposed = step.consequences
    return {
        "paragraphs": step.paragraphs(),
        "stars": numbered(step.stars, board),
        "dots": numbered(step.dots, board),
        "marks": {
            "focus": numbered(step.focus, board),
            "target": numbered(step.stars + step.dots, board),
            "ghost-star": numbered((cell for each in supposed for cell in each.stars), board),
            "ghost-dot": numbered((cell for each in supposed for cell in each.dots), board),
            "numbers": {
                cell: each.link
                for each in supposed
                if each.link
                for cell in numbered(each.stars or each.dots, board)
            },
        },
    }
