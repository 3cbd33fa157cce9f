"""Finishes a draft whose opening is so hard that most other regions would offer an easier step.

The generator makes a board solvable by shrinking regions, and a small region gives an easy step at
once. Tuning seldom undoes that, since it keeps the board solvable and its stars where they are. So
this search adds a walk that lets the stars move, and that may pass through boards with several
solutions. It pays for each cell left open, and for each step on offer that is easier than the
setter's opening.
"""

from collections.abc import Iterator

from .._support.deadline import Deadline
from .._support.seeds import Seed
from ..board.grid import Board
from ..construct.draft import start_solve
from ..construct.recipe import Recipe
from ..construct.rng import tolerates
from ..generate import Generation
from ..ladder import BROKEN, SOLVED, Ladder
from ..techniques.catalogue import BANDS, LAST_SCAN
from ..techniques.engine.scanning import scan_once
from ..techniques.engine.state import UNLIMITED
from .opening import Opening, opening_length
from .request import Request

#: The openings that need the walk. Tuning finds easier ones, and the walk runs only the scans.
HARD_OPENINGS = range(BANDS, LAST_SCAN + 1)
_MOVES = 1000  # In one walk, for each row of the board.
_EASIER_STEP = 10  # An easier step costs as much as this many open cells.
_COST_PER_SETBACK = 5  # Each rise of this much makes a move e times less likely to be kept.
_BUDGET_FACTOR = 4  # A draft may have only one puzzle with a hard opening.


class OpeningSearch(Generation):
    """The search for one puzzle that opens on a draft's regions, with a step at `rung`."""

    def __init__(
        self, request: Request, recipe: Recipe, rung: int, seed: Seed, deadline: Deadline
    ) -> None:
        super().__init__(recipe, seed, deadline, request.board.given)
        self.solve_constraints.append(Opening(rung))
        self._request, self._rung = request, rung
        self._scanner = Ladder(careful=True)
        self._checked: set[Board] = set()
        if rung in HARD_OPENINGS:
            self.work_budget *= _BUDGET_FACTOR

    def _finished_drafts(self) -> Iterator[None]:
        yield from super()._finished_drafts()
        if self._rung in HARD_OPENINGS and self.start_afresh():
            yield from self._walk_with_free_stars()

    def _walk_with_free_stars(self) -> Iterator[None]:
        """Yield at each new board that the ladder solves, and that opens on the drawn regions."""
        ceiling, cost = min(self.recipe.rungs[-1], LAST_SCAN), UNLIMITED
        unavoidable = self._easier_steps(self._request.board)
        for _ in range(_MOVES * self.size):
            self.draft.solution[:] = 0  # A cell with a star of the solution could not move.
            if not self._move_a_few():
                continue
            if (left := self.try_solve(ceiling)) == BROKEN:
                self.settle(False)
                continue
            tried = left + _EASIER_STEP * max(self._easier_steps() - unavoidable, 0)
            if self.settle(tolerates(self.stream, -((cost - tried) // _COST_PER_SETBACK))):
                cost = tried
                if cost == SOLVED and self._is_new_and_opens():
                    self.draft.solution[: self.size] = self.ladder.state.starred[: self.size]
                    yield

    def _easier_steps(self, board: Board | None = None) -> int:
        """How many first steps below the opening's rung a board offers, or else the draft."""
        scanner, count = self._scanner, 0
        scanner.equip(self._rung)
        has_marks = True
        for rung in range(self._rung):
            if has_marks and board is not None:
                scanner.load(board.regions, board.stars, board.given)
            elif has_marks:
                start_solve(self.draft, scanner.state)
            has_marks = scan_once(scanner.state, rung)
            count += scanner.state.findings
        return count

    def _is_new_and_opens(self) -> bool:
        """Another step may be just as hard as the setter's, so only a full solve can tell."""
        board, request = self.board(), self._request
        if board in self._checked:
            return False
        self._checked.add(board)
        return opening_length(request.board, board, request.own, self.deadline) > 0
