"""Finish: puzzles that `repair` makes of a draft, in the setter's own letters."""

from typing import Any

from .._support.deadline import Deadline
from ..board.grid import FREE, Labelled
from ..puzzle import Puzzle
from ..repairs import matching_regions, moved_cells, repair
from .draft import draft_line, numbered, read_draft, with_letters
from .fields import Fields


def finish(fields: Fields, deadline: Deadline) -> dict[str, Any]:
    draft = fields.draft()
    difficulty: Any = fields.get("difficulty", "") or None
    puzzle = repair(
        draft.board,
        difficulty=difficulty,
        keep=fields.regions("locked", draft),
        exclude=[read_draft(str(line)).board for line in fields.get("earlier", list[object]())],
        time_limit=deadline.left(),
    )
    return _offer(draft, puzzle)


def _offer(draft: Labelled, puzzle: Puzzle) -> dict[str, Any]:
    before, after = draft.board, puzzle.board
    wishes = ["" if old is None else draft.labels[old] for old in matching_regions(before, after)]
    was_drawn = before.regions != FREE
    moved = [cell for cell in moved_cells(before, after) if before.shapeless or was_drawn[cell]]
    return {
        "line": draft_line(with_letters(after, wishes)),
        "moved": numbered(moved, before),
        "caption": f"{puzzle.rating.difficulty}, score\N{NO-BREAK SPACE}{puzzle.rating.score:.0f}",
        "isUnchanged": before == after,
    }
