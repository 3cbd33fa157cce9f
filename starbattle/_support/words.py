"""Small pieces of English."""

from collections.abc import Iterable, Sized


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last


def by_number(items: Sized, one: str, several: str) -> str:
    return one if len(items) == 1 else several


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
