"""`repair`: checks the request, and hands the board to the search that suits it."""

from collections.abc import Collection, Iterable

from .._support.arguments import one_of
from .._support.deadline import Deadline
from .._support.seeds import Seed, checked_seed
from ..argument_names import argument
from ..board import Board
from ..board.cells import checked_cells
from ..board.grid import BoardLike, as_board, has_free_cells
from ..board.rules import check_layout_exists
from ..choices import Difficulty
from ..construct.recipe import offered_rungs
from ..construct.sizes import check_offered, difficulties_of
from ..errors import InputError
from ..exclusions import Exclusions, excluded
from ..puzzle import Puzzle
from ..techniques.catalogue import CHAIN, DIFFICULTIES, rungs_of
from .drafts import finish_draft
from .search import Repair


def repair(
    board: BoardLike,
    *,
    seed: Seed | None = None,
    difficulty: Difficulty | None = None,
    keep: Iterable[Collection[int]] = (),
    exclude: Exclusions = (),
    time_limit: float | None = None,
) -> Puzzle:
    """Mend a board that has several solutions, or none, or that needs guessing.

    Few cells change region, and no region splits. A board that is fine comes back unchanged.
    Given stars stay. On a shapeless board, cells turn black or open. A draft is finished round
    the regions that it has.

    Args:
        board: A board or a puzzle.
        seed: Any integer or string; fresh if not given.
        difficulty: If given, the result has exactly this one.
        keep: Regions that must not change, each named by one of its cells.
        exclude: Earlier repairs, to get a different one. It is as for `generate_puzzle`.
        time_limit: Seconds allowed.

    Raises:
        InputError: No repair can exist, or an argument is wrong.
        BudgetError: The search gave up. For `time_limit` it is a `TimeLimitError`.

    >>> sb.prove(sb.repair(sb.Board(["AAAA", "BBBB", "CCCC", "DDDD"]))).verdict
    'unique'
    """
    return repair_by(as_board(board), Deadline(time_limit), seed, difficulty, keep, exclude)


def repair_by(
    plain: Board,
    deadline: Deadline,
    seed: Seed | None,
    difficulty: str | None,
    keep: Iterable[Collection[int]],
    exclude: Exclusions,
) -> Puzzle:
    earlier = excluded(exclude)
    check_layout_exists(plain.size, plain.stars)
    rungs = range(CHAIN + 1)
    wanted = None if difficulty is None else one_of("difficulty", difficulty, DIFFICULTIES)
    if wanted:
        offered = offered_rungs(plain.size, plain.stars, {"shapeless": plain.shapeless})
        check_offered(wanted, difficulties_of(offered, plain.stars), plain.size, plain.stars)
        rungs = rungs_of(wanted, plain.stars)
    kept = {int(plain.regions[cell]) for cell in checked_cells("keep", keep, plain.size)}
    if min(kept, default=0) < 0:
        raise InputError(
            f"{argument('keep')} names a void or free cell: name a cell of the region to keep",
            code="bad_cell",
        )
    seed = checked_seed(seed)
    if not has_free_cells(plain) or plain.shapeless:
        return Repair(plain, seed, rungs, kept, earlier, deadline).run()
    return finish_draft(plain, seed, wanted, earlier, deadline)
