"""The generator: place stars, flood regions, reshape them, then run both checks."""

from typing import Unpack

from ._support.deadline import Deadline
from ._support.seeds import Seed, checked_seed
from .construct.boards import region_limits
from .construct.flood import Flood, flood_regions
from .construct.harden import strain
from .construct.moves import LEVEL, SMOOTH, SMOOTHING, WINDING, nudge, stir
from .construct.options import Options, takes
from .construct.recipe import Recipe, make_recipe
from .construct.rng import below, seeded
from .construct.shapes import Pocket, pockets
from .construct.squeeze import squeeze_move
from .construct.stars import StarSearch, place_stars
from .construct.workshop import Workshop
from .errors import BudgetError
from .ladder import SOLVED
from .puzzle import GENERATOR_VERSION, Puzzle
from .techniques.catalogue import BANDS
from .verify import certify

#: Ladder runs and fresh starts after which the search for one puzzle gives up.
STEP_BUDGET = 500_000

# Moves without success before a fresh start, for each row of the board.
_SQUEEZE_PATIENCE = 4
_HARDEN_PATIENCE = 100
_CELLS_PER_NUDGE = 60
_MOST_EASING = 60  # The percentage of its strain that a hardening move may give up.
# Small boards are hard only with winding borders. Large ones would fray.
_WINDING_UP_TO = 9
# Squeezing leads the smallest boards to the same few shapes, and frays the largest.
_VARY_UP_TO, _POLISH_FROM = 7, 16
_SHARE_NOISE = 1000


@takes(Options)
def generate_puzzle(
    *, seed: Seed | None = None, time_limit: float | None = None, **options: Unpack[Options]
) -> Puzzle:
    """Make a puzzle with exactly one solution, exactly as it was asked for.

    With no options it is a medium 8x8 with one star.

    Args:
        seed: Any integer or string. With the same options it gives the same puzzle, in every
            release. Without it a fresh one is drawn, and kept in `Puzzle.seed`.
        time_limit: Seconds allowed. It never changes the puzzle.

    Raises:
        InputError: An option is wrong, or no such puzzle can exist.
        BudgetError: The search gave up. For `time_limit` it is a `TimeLimitError`.

    >>> puzzle = sb.generate_puzzle(size=10, difficulty="hard", seed=42)
    >>> puzzle.board.stars, puzzle.rating.difficulty
    (2, 'hard')
    """
    return Generation(make_recipe(**options), checked_seed(seed), Deadline(time_limit)).run()


class Generation(Workshop):
    """The search for one puzzle."""

    def __init__(self, recipe: Recipe, seed: Seed, deadline: Deadline) -> None:
        stream = seeded(GENERATOR_VERSION, *recipe.seed_key(), seed)
        super().__init__(recipe.size, recipe.stars, stream, deadline)
        self.recipe, self.seed = recipe, seed
        self._star_search, self._flood = StarSearch(), Flood()
        self._winds = recipe.size <= _WINDING_UP_TO
        self._pockets = self._lay_out_zones()

    def run(self) -> Puzzle:
        rungs = self.recipe.rungs
        ceiling = min(rungs[-1], BANDS)  # The costly rungs are cheaper to reach by hardening.
        while self.steps < STEP_BUDGET:
            if self.flood() and self.squeeze(ceiling) and self.harden(rungs):
                # The star search runs from the top left; a random turn removes its bias.
                symmetry = 0 if self.recipe.shapes else below(self.stream, 8)
                board, solution = self.board(symmetry), self.solution(symmetry)
                if puzzle := certify(board, solution, self.seed, rungs, self.deadline):
                    return puzzle
        cure = "another difficulty, or other shapes" if self.recipe.shapes else "another seed"
        raise BudgetError(
            f"the budget of {STEP_BUDGET:,} steps ran out before a puzzle was found "
            f"({self.recipe}, seed {self.seed}): try {cure}"
        )

    def flood(self) -> bool:
        """Try once to place the stars and to grow regions of fair sizes round them."""
        self.spend()
        draft, stream, cells = self.draft, self.stream, self.size * self.size
        roughest, rounds = (WINDING, 2 * cells) if self._winds else (LEVEL, cells // 2)
        self._share_out_regions()
        return (
            place_stars(draft, self._star_search, stream)
            and flood_regions(draft, self._flood, stream)
            and stir(draft, stream, roughest, rounds)
        )

    def squeeze(self, ceiling: int) -> bool:
        """Shrink regions until the rungs up to `ceiling` finish the board."""
        left = best = self.judge(ceiling)
        self.settle(True)
        idle = 0
        while left != SOLVED and idle < _SQUEEZE_PATIENCE * self.size:
            idle += 1
            if squeeze_move(self.draft, self.ladder.state, self.stream):
                outcome = self.judge(ceiling)
                if self.settle(self.tolerates(outcome - left)):
                    left = outcome
                    if left < best:
                        best, idle = left, 0
        if left == SOLVED and self.size <= _VARY_UP_TO:
            self.rework(ceiling, WINDING)
        elif left == SOLVED and self.size >= _POLISH_FROM:
            self.rework(ceiling, SMOOTHING)
        return left == SOLVED

    def rework(self, ceiling: int, roughest: int) -> None:
        """Move the borders of a solvable draft at random, wherever it stays solvable."""
        cells = self.size * self.size
        for _ in range(cells // 2):
            if nudge(self.draft, self.stream, roughest, 4 * cells):
                self.settle(self.judge(ceiling) == SOLVED)

    def harden(self, rungs: range) -> bool:
        """Move borders, staying solvable and growing harder, until one of `rungs` is needed."""
        stream, cells = self.stream, self.size * self.size
        roughest = WINDING if self._winds else SMOOTH
        level = strain(self.ladder.state)
        for _ in range(_HARDEN_PATIENCE * self.size):
            if self.ladder.state.hardest in rungs:
                return True
            for _ in range(1 + below(stream, 1 + cells // _CELLS_PER_NUDGE)):
                nudge(self.draft, stream, roughest, cells)
            solved = self.judge(rungs[-1]) == SOLVED
            outcome = strain(self.judged)
            hard_enough = 100 * outcome >= (100 - below(stream, _MOST_EASING)) * level
            if self.settle(solved and (hard_enough or self.judged.hardest in rungs)):
                level = outcome
        return False

    def _lay_out_zones(self) -> list[Pocket]:
        draft, shapes = self.draft, self.recipe.shapes
        limits = region_limits(self.size, self.stars)
        draft.smallest[:], draft.largest[:] = limits
        if not shapes:
            draft.zone_quota[0] = self.size * self.stars
            return []
        draft.shapes, draft.frozen = len(shapes), (1 << len(shapes)) - 1
        draft.zone_quota[: len(shapes)] = self.stars
        draft.smallest[: len(shapes)] = draft.largest[: len(shapes)] = list(map(len, shapes))
        free = pockets(shapes, self.size, self.stars, limits)
        for zone, cells in enumerate([*shapes, *(pocket.cells for pocket in free)]):
            for cell in cells:
                draft.zone_of[cell] = zone
        return free

    def _share_out_regions(self) -> None:
        """Decide how many regions each pocket between the shapes holds, roughly by area."""
        free, first = self._pockets, len(self.recipe.shapes)
        if not free:
            return
        shares = [pocket.fewest for pocket in free]
        for _ in range(self.size - first - sum(shares)):
            claims = [
                (below(self.stream, _SHARE_NOISE) * len(pocket.cells) // shares[n], n)
                for n, pocket in enumerate(free)
                if shares[n] < pocket.most
            ]
            shares[max(claims)[1]] += 1
        self.draft.zone_quota[first : first + len(free)] = [self.stars * n for n in shares]
