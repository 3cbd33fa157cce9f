"""Checks for the plain arguments that many public functions share."""

import contextlib
import difflib
import math
import numbers
import re
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from typing import Any, TypeVar, cast

from ..argument_names import argument, either
from ..errors import InputError
from .words import shown

_Number = TypeVar("_Number", bound=float)
_Word = TypeVar("_Word", bound=str)

_FAR_TOO_MANY = 10**18


def _spelt(name: str) -> str:
    """A name for a message. One word reads as plain English, but "time_limit" is only Python."""
    return argument(name) if name.isidentifier() and "_" in name else name


def whole_number(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    """Return `value` as an int, or refuse it by `name`."""
    if isinstance(value, bool) or not isinstance(value, (int, numbers.Integral)):
        raise InputError(f"{_spelt(name)} must be a whole number, not {shown(value)}")
    number = int(value)
    if number < least or (most is not None and number > most):
        span = f"{least} or more" if most is None else f"from {least} to {most}"
        raise InputError(f"{_spelt(name)} must be {span}, not {shown(number)}")
    return number


def positive_whole_number(name: str, value: object) -> int:
    number = whole_number(name, value, 1)
    if number > _FAR_TOO_MANY:
        raise InputError(f"{_spelt(name)} is far too large: {shown(number)}")
    return number


def true_or_false(name: str, value: object) -> bool:
    if value not in (True, False):
        raise InputError(f"{_spelt(name)} must be True or False, not {shown(value)}")
    return bool(value)


def switch(name: str, value: object) -> bool | None:
    """True, or None for an option that is switched off, which is as if it were not given."""
    return true_or_false(name, value) or None


def positive_number(name: str, value: object) -> float:
    """Return `value` as a finite float above zero, or refuse it by `name`."""
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        with contextlib.suppress(OverflowError):
            if 0 < float(value) < math.inf:
                return float(value)
    raise InputError(f"{_spelt(name)} must be a number above zero, not {shown(value)}")


def one_of(name: str, value: object, choices: Collection[_Word]) -> _Word:
    """Return the choice that `value` names, in any letter case."""
    word = value.strip().lower() if isinstance(value, str) else ""
    if word in choices:
        return cast(_Word, word)
    close = difflib.get_close_matches(word, choices, n=1)
    guess = f" (did you mean {close[0]}?)" if close else ""
    raise InputError(
        f"unknown {_spelt(name)} {shown(value)}{guess}: choose from {', '.join(choices)}"
    )


def number_span(
    name: str, value: Any, check: Callable[[str, object], _Number]
) -> tuple[_Number, _Number]:
    """Return `value` as a pair of numbers, the lower first, or refuse it by `name`."""
    try:
        low, high = cast(Any, () if isinstance(value, str | Set | Mapping) else value)
    except (TypeError, ValueError):
        example = either(python="(4, 16)", command="4-16")
        raise InputError(
            f"{_spelt(name)} must be a pair, such as {example}, not {shown(value)}"
        ) from None
    low, high = check(name, low), check(name, high)
    if low > high:
        swapped = either(python=f"({high:g}, {low:g})", command=f"{high:g}-{low:g}")
        raise InputError(f"{_spelt(name)} must have its lower end first: give {swapped}")
    return low, high


def parse_span(text: str) -> tuple[float, float] | str:
    """A command line's "4-16", or "10" for 10-10. `number_span` refuses any other text."""
    number = r"\s*([0-9]{1,9}(?:\.[0-9]+)?)\s*"
    if match := re.fullmatch(rf"{number}(?:[-,:\u2013]{number})?", text):
        low, high = (
            float(end) if "." in end else int(end) for end in (match[1], match[2] or match[1])
        )
        return low, high
    return text


def out_of_row(item: Any) -> Any:
    """The value in a row of one column, as a database's cursor gives it. Anything else stays."""
    is_row = isinstance(item, Sequence) and not isinstance(item, str | bytes) and len(item) == 1
    return item[0] if is_row else item
