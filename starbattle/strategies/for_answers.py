"""The strategy for wrong answers."""

from hypothesis import reject
from hypothesis import strategies as st

from .._support.deadline import Deadline
from .._support.seeds import derived_seed
from .._support.words import shown
from ..board.cells import Cell
from ..board.grid import VOID, Board, BoardLike, as_board
from ..errors import InputError
from ..verify import solution_of
from .arguments import as_invalid_argument
from .dice import BYTE_VALUES
from .near_misses import DIRECTIONS, Fault, near_miss

_RULES = ("touching", "row", "column", "region", "void", "given", "repeated")
_MOST_STARS_DRAWN_TO_MOVE = 2


def wrong_answers(
    puzzle: BoardLike, rule: str | None = None, *, time_limit: float | None = None
) -> st.SearchStrategy[tuple[Cell, ...]]:
    """Sorted cells that break exactly one rule, shrinking to those nearest to the solution.

    Stars that touch do so in one direction only, if the puzzle allows it: across, down, or along
    one of the diagonals. On some puzzles, mostly small ones, a rule cannot be broken alone. If
    you ask for such a rule, the example is rejected, as by `assume`.

    Args:
        puzzle: A puzzle or a board.
        rule: The rule to break, as `Violation.rule` names it: "touching", "row", "column",
            "region", "void", "given" or "repeated". If not given, it is any but "repeated",
            which a validator that takes a set of cells cannot see.
        time_limit: Seconds allowed for proving that a board has exactly one solution.

    Raises:
        InputError: The board has not exactly one solution, or has no such rule.

    >>> puzzle = sb.generate_puzzle(seed=1)
    >>> stars = find(wrong_answers(puzzle, "touching"), lambda stars: True)
    >>> {broken.rule for broken in sb.check_answer(puzzle, stars)}
    {'touching'}
    """
    with as_invalid_argument():
        board = as_board(puzzle)
        faults = _faults(board, rule)
        solution = solution_of(puzzle, Deadline(time_limit))
    if rule == "repeated":
        return st.sampled_from(solution).map(lambda star: tuple(sorted((*solution, star))))
    # If stars cannot touch in just one direction on this board, they may touch in several.
    last_resort = [Fault("touching", DIRECTIONS)] if rule in (None, "touching") else []

    @st.composite
    def wrong_answer(draw: st.DrawFn) -> tuple[Cell, ...]:
        # These two draws are of different types. Otherwise Hypothesis would waste examples on
        # copying one value over the other while the puzzle stays the same, as dice.py explains.
        first = draw(st.sampled_from(range(len(faults))))
        number = draw(st.integers(0, BYTE_VALUES - 1))
        # Up to two stars of the solution are barred from the answer. Without that, a puzzle would
        # give the same nearest answer every time for each fault.
        count = number * (_MOST_STARS_DRAWN_TO_MOVE + 1) // BYTE_VALUES
        places = {derived_seed(number, star) % len(solution) for star in range(count)}
        moved = tuple(solution[place] for place in sorted(places))
        for fault in faults[first:] + faults[:first] + last_resort:
            for stars in (moved, ()):
                if answer := near_miss(board, solution, fault, stars):
                    return answer
        return reject()

    return wrong_answer()


def _faults(board: Board, rule: str | None) -> list[Fault]:
    """The ways to break `rule` on this board, or to break any rule if `rule` is None."""
    is_absent = {
        "region": board.shapeless,
        "void": VOID not in board.regions,
        "given": not board.given,
    }
    present = [name for name in _RULES if not is_absent.get(name)]
    if rule is not None and rule not in present:
        raise InputError(
            f"this board has no rule {shown(rule)}: set rule to one of {', '.join(present)}"
        )
    faults = [Fault("touching", (direction,)) for direction in DIRECTIONS]
    faults += [Fault(name) for name in present if name not in ("touching", "repeated")]
    return [fault for fault in faults if rule in (None, fault.rule)]
