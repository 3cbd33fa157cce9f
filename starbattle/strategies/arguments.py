"""Checks the arguments that the strategies share, and draws a value for each that is not fixed."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias, TypeVar

from hypothesis import reject
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from .._support.arguments import whole_number
from ..board.grid import MAX_SIZE
from ..board.rules import check_layout_exists
from ..errors import InputError
from ..warming import load_engine
from .dice import Dice

_Value = TypeVar("_Value")
NumberArgument: TypeAlias = int | st.SearchStrategy[int] | None

#: The (size, stars) pairs that a strategy can draw, smallest first.
Dimensions: TypeAlias = Sequence[tuple[int, int]]

_USUAL_LARGEST = 10


class _BadArgumentError(InputError, InvalidArgument):
    """Both this library's error for bad input and Hypothesis's."""


@contextlib.contextmanager
def as_invalid_argument() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise _BadArgumentError(str(error), code=error.code) from None


def is_fixed(value: object) -> bool:
    return value is not None and not isinstance(value, st.SearchStrategy)


def drawn_value(draw: st.DrawFn, value: _Value | st.SearchStrategy[_Value]) -> _Value:
    return draw(value) if isinstance(value, st.SearchStrategy) else value


def _fitting(size: object, stars: object, pairs: Dimensions) -> list[tuple[int, int]]:
    """The (size, stars) pairs that match `size` and `stars`, where None matches anything.

    Sizes stop at `_USUAL_LARGEST`, or at two above the smallest match if that is larger.
    """
    found = [pair for pair in pairs if size in (None, pair[0]) and stars in (None, pair[1])]
    usual = max(_USUAL_LARGEST, found[0][0] + 2) if found else 0
    return [pair for pair in found if pair[0] <= usual]


def check_dimensions(size: NumberArgument, stars: NumberArgument, pairs: Dimensions) -> None:
    """Refuse a given size or star count that is in none of `pairs`, and then load the kernels."""
    with as_invalid_argument():
        n, k = (
            whole_number(name, value, 1) if is_fixed(value) else None
            for name, value in (("size", size), ("stars", stars))
        )
        if not _fitting(n, k, pairs):
            check_layout_exists(n or MAX_SIZE, k or 1)
            raise InputError(
                f"no supported board has size={size!r} and stars={stars!r}", code="unsupported"
            )
    load_engine()


def draw_dimensions(
    draw: st.DrawFn,
    dice: Dice,
    size: NumberArgument,
    stars: NumberArgument,
    pairs: Dimensions,
    prefer: Callable[[int, int], bool] = lambda *_: True,
) -> tuple[int, int]:
    """Draw a size and a star count from `pairs`, keeping to those that `prefer` accepts, if any."""
    options = _fitting(drawn_value(draw, size), drawn_value(draw, stars), pairs) or reject()
    options = [pair for pair in options if prefer(*pair)] or options
    return options[max(dice.choose("size", len(options)) - dice.steps_down, 0)]
