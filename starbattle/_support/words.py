"""Small pieces of English."""

import re
import reprlib
from collections.abc import Iterable, Sized

_LONGEST_SHOWN = 200
_CONTROL_CODE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last


def by_number(items: Sized, one: str, several: str) -> str:
    return one if len(items) == 1 else several


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def shown(value: object) -> str:
    """A caller's value for a message, however long it is."""
    try:
        return reprlib.repr(value) if len(repr(value)) > _LONGEST_SHOWN else repr(value)
    except ValueError:  # Python refuses to print thousands of digits.
        return "a number of thousands of digits"


def printable(text: object) -> str:
    """Text that a terminal shows and does not obey: control codes are spelt out."""
    return _CONTROL_CODE.sub(lambda code: ascii(code[0])[1:-1], str(text))


def a_square(size: int) -> str:
    """A board's size with its article: "a 6x6", "an 8x8"."""
    return f"{'an' if size in (11, 18) or str(size)[0] == '8' else 'a'} {size}x{size}"
