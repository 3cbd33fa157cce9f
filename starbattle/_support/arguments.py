"""Checks for the plain arguments that many public functions share."""

import contextlib
import difflib
import math
import numbers
from collections.abc import Collection

from ..errors import InputError
from .words import shown


def whole_number(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    """Return `value` as an int, or refuse it by `name`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise InputError(f"{name} must be a whole number, not {shown(value)}")
    number = int(value)
    if number < least or (most is not None and number > most):
        span = f"{least} or more" if most is None else f"from {least} to {most}"
        raise InputError(f"{name} must be {span}, not {shown(number)}")
    return number


def positive_number(name: str, value: object) -> float:
    """Return `value` as a finite float above zero, or refuse it by `name`."""
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        with contextlib.suppress(OverflowError):
            if 0 < float(value) < math.inf:
                return float(value)
    raise InputError(f"{name} must be a number above zero, not {shown(value)}")


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """Return the choice that `value` names, in any letter case."""
    word = value.strip().lower() if isinstance(value, str) else ""
    if word in choices:
        return word
    close = difflib.get_close_matches(word, choices, n=1)
    guess = f" (did you mean {close[0]}?)" if close else ""
    raise InputError(f"unknown {name} {shown(value)}{guess}: choose from {', '.join(choices)}")
