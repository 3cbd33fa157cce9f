"""`repair`: checks the request, and hands the board to the search that suits it."""

import itertools
import logging
import re
from collections.abc import Collection, Container, Iterable, Iterator, Sequence

from .._support.arguments import one_of, true_or_false
from .._support.deadline import Deadline
from .._support.seeds import Seed, checked_seed
from ..board.grid import REGION_LETTERS, Board, BoardLike, as_board, is_draft, region_count
from ..board.rules import check_layout_exists
from ..board.symmetry import fingerprint_number
from ..board.units import regions_at
from ..choices import Difficulty, Symmetry
from ..construct.options import checked
from ..construct.recipe import offered_rungs
from ..construct.sizes import check_offered, difficulties_of
from ..errors import BudgetError, InputError, TimeLimitError
from ..exclusions import Exclusions, excluded
from ..faults import faults_of
from ..puzzle import Puzzle
from ..techniques.catalogue import CHAIN, DIFFICULTIES, rungs_of
from .drafts import finished_drafts
from .opening import opening_length
from .request import Request, refuse_board, refuse_options
from .search import Repair

#: With `keep_opening`, a draft is finished at least this often, and the longest opening wins.
#: Excluded puzzles count towards the number. So each call with one seed compares the same puzzles,
#: and a caller who excludes the earlier results gets the one with the next longest opening.
_OPENINGS_COMPARED = 6

logger = logging.getLogger("starbattle")


def repair(
    board: BoardLike,
    *,
    seed: Seed | None = None,
    difficulty: Difficulty | None = None,
    keep: Iterable[Collection[int]] = (),
    keep_opening: bool = False,
    symmetry: Symmetry | None = None,
    score: tuple[float, float] | None = None,
    region_size: tuple[int, int] | None = None,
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
        keep_opening: Whether the solve must begin on your own regions: a draft's, or those in
            `keep`, or without `keep` any that the repair leaves unchanged.
        symmetry: A symmetry that the board has, and is to keep.
        score, region_size: As for `generate_puzzle`.
        exclude: Earlier repairs, to get a different one. It is as for `generate_puzzle`.
        time_limit: Seconds allowed.

    Raises:
        InputError: No repair can exist, or an argument is wrong.
        BudgetError: The search gave up. For `time_limit` it is a `TimeLimitError`.

    >>> sb.prove(sb.repair(sb.Board(["AAAA", "BBBB", "CCCC", "DDDD"]))).verdict
    'unique'
    """
    plain, deadline = as_board(board), Deadline(time_limit)
    [puzzle] = offers(
        plain,
        1,
        deadline,
        seed=seed,
        difficulty=difficulty,
        keep=keep,
        keep_opening=keep_opening,
        symmetry=symmetry,
        score=score,
        region_size=region_size,
        exclude=exclude,
    )
    for fault in faults_of(puzzle.board, deadline):
        if fault.kind == "split":
            logger.warning("the puzzle has one solution, but %s", fault.text)
    return puzzle


def offers(
    board: Board,
    count: int,
    deadline: Deadline,
    *,
    seed: Seed | None = None,
    difficulty: str | None = None,
    keep: Iterable[Collection[int]] = (),
    keep_opening: bool = False,
    exclude: Exclusions = (),
    labels: Sequence[str] = REGION_LETTERS,
    **design: object,
) -> Iterator[Puzzle]:
    """Up to `count` different repairs, and at least one. `labels` name regions in refusals.

    `design` takes `symmetry`, `score` and `region_size`.
    """
    earlier = excluded(exclude)
    check_layout_exists(board.size, board.stars)
    rungs = range(CHAIN + 1)
    wanted = None if difficulty is None else one_of("difficulty", difficulty, DIFFICULTIES)
    if wanted:
        offered = offered_rungs(board.size, board.stars, {"shapeless": board.shapeless})
        check_offered(wanted, difficulties_of(offered, board.stars), board.size, board.stars)
        rungs = rungs_of(wanted, board.stars)
    kept = regions_at("keep", keep, board)
    if is_draft(board):
        kept = frozenset(range(region_count(board)))
    keeps_opening = true_or_false("keep_opening", keep_opening)
    request = Request(
        board, checked_seed(seed), wanted, rungs, kept, keeps_opening, checked(design)
    )
    refuse_options(request)
    refuse_board(request, labels, deadline)
    found = _repairs(request, count, earlier, deadline)
    if keeps_opening:
        found = iter(
            sorted(
                found, key=lambda each: -opening_length(board, each.board, request.own, deadline)
            )
        )
    return itertools.islice(found, count)


def _repairs(
    request: Request, count: int, earlier: Container[Board], deadline: Deadline
) -> Iterator[Puzzle]:
    """The puzzles from which `count` are chosen. Giving up is an error only if none was found."""
    seen, found = _Seen(earlier), 0
    if is_draft(request.board):
        puzzles = finished_drafts(request, deadline)
        compared = _OPENINGS_COMPARED if request.keep_opening else 0
    else:
        puzzles, compared = (Repair(request, seen, deadline).run() for _ in range(count)), 0
    try:
        for tried, puzzle in enumerate(puzzles, 1):
            if puzzle.board not in seen:
                seen.offered.add(fingerprint_number(puzzle.board))
                found += 1
                yield puzzle
            if puzzle.board == request.board or (found >= count and tried >= compared):
                return
    except (InputError, BudgetError) as error:
        if isinstance(error, TimeLimitError) or not found:
            raise error.reworded(_without_shapes) from None
    if not found:
        raise BudgetError("no other way to finish this draft was found: exclude fewer")


class _Seen:
    """The boards that the caller has excluded, and those that have been offered since."""

    def __init__(self, earlier: Container[Board]) -> None:
        self._earlier, self.offered = earlier, set[int]()

    def __contains__(self, board: object) -> bool:
        is_offered = isinstance(board, Board) and fingerprint_number(board) in self.offered
        return is_offered or board in self._earlier


def _without_shapes(text: str) -> str:
    """Reword an error of the generator, which knows a draft's drawn regions only as "shapes"."""
    return re.sub(r"\bshape(s?)\b", r"drawn region\1", text)
