"""Finish: puzzles that `repair` makes of a draft, in the setter's own letters."""

from typing import Any

import numpy as np

from .._support.arguments import one_of
from .._support.deadline import Deadline
from ..board.grid import FREE, VOID, Board, Labelled, is_draft
from ..board.looks import SYMMETRY_TURNS, has_symmetry
from ..errors import BudgetError, InputError, TimeLimitError
from ..puzzle import Puzzle
from ..repairs import matching_regions, moved_cells, offers
from .draft import draft_line, numbered, read_draft, with_letters
from .fields import Fields

_MOST_OFFERS = 4


def finish(fields: Fields, deadline: Deadline) -> dict[str, Any]:
    """The next puzzles to offer. The page asks again until `isLast`.

    `keepsOnlyLocked` says that no puzzle was found with all the drawn regions, so the unlocked ones
    were dropped. The page sends it back, so that the search that failed is not run again.
    """
    draft = fields.draft()
    locked = _locked_part(draft, fields)
    only_locked = fields.get("keepsOnlyLocked", False)
    try:
        puzzles = _puzzles(locked if locked and only_locked else draft, fields, deadline)
    except (InputError, BudgetError) as error:
        if locked is None or only_locked or isinstance(error, TimeLimitError):
            raise
        puzzles, only_locked = _puzzles(locked, fields, deadline), True
    is_last = fields.get("keepOpening", False) or len(_already_offered(fields)) + 1 >= _MOST_OFFERS
    made = [_offer(draft, puzzle) for puzzle in puzzles]
    return {"offers": made, "keepsOnlyLocked": only_locked, "isLast": is_last}


def _locked_part(draft: Labelled, fields: Fields) -> Labelled | None:
    """The draft with its unlocked regions freed, to try when `repair` cannot keep them all.

    None unless the draft has free cells, locked regions and unlocked regions.
    """
    board, regions = draft.board, draft.board.regions
    kept = [int(regions[cell]) for cell in fields.regions("locked", draft)]
    if not is_draft(board) or len(kept) in (0, len(draft.labels)):
        return None
    rows = np.where(np.isin(regions, [*kept, VOID]), regions, FREE)
    return Labelled(Board(rows, board.stars, board.given), [draft.labels[each] for each in kept])


def _already_offered(fields: Fields) -> list[Board]:
    return [read_draft(str(line)).board for line in fields.get("earlier", list[object]())]


def _puzzles(draft: Labelled, fields: Fields, deadline: Deadline) -> list[Puzzle]:
    """One puzzle, so that the page shows it at once. Offers ranked by opening come together."""
    keeps_opening = fields.get("keepOpening", False)
    symmetry = one_of("symmetry", fields.get("symmetry", "none"), ["none", *SYMMETRY_TURNS])
    found = offers(
        draft.board,
        _MOST_OFFERS if keeps_opening else 1,
        deadline,
        difficulty=fields.get("difficulty", "") or None,
        keep=fields.regions("locked", draft),
        keep_opening=keeps_opening,
        symmetry=symmetry if symmetry != "none" and has_symmetry(draft.board, symmetry) else None,
        exclude=_already_offered(fields),
        labels=draft.labels,
    )
    return list(found)


def _offer(draft: Labelled, puzzle: Puzzle) -> dict[str, Any]:
    before, after = draft.board, puzzle.board
    old_letters = [
        "" if old is None else draft.labels[old] for old in matching_regions(before, after)
    ]
    was_drawn = before.regions != FREE
    moved = [cell for cell in moved_cells(before, after) if before.shapeless or was_drawn[cell]]
    return {
        "line": draft_line(with_letters(after, old_letters)),
        "moved": numbered(moved, before),
        "caption": f"{puzzle.rating.difficulty}, score\N{NO-BREAK SPACE}{puzzle.rating.score:.0f}",
        "isUnchanged": before == after,
    }
