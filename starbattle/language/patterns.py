"""Parses the part of ICU MessageFormat that catalogues use: values, `plural` and `select`.

A pattern is a list of parts, as plain JSON, so that JavaScript can take it as it is. A part is a
text, `[name]` for a value, or `[name, "plural" or "select", {key: pattern}]`.
"""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

Pattern: TypeAlias = list[Any]

# An apostrophe begins quoted, literal text only before a brace, or before a # inside a plural.
# Two apostrophes in a row stand for one, inside quoted text too.
_TEXT, _TEXT_IN_PLURAL = (
    re.compile(rf"''|'([{syntax}](?:[^']|'')*)'(?!')|[^{{}}#']+|['#]") for syntax in ("{}", "{}#")
)
_VALUE = re.compile(r"\{\s*(\w+)\s*(?:(\})|,\s*(plural|select)\s*,)")
_KEY = re.compile(r"\s*(?:(\})|(=?\w+)\s*\{)")
_PLURAL_KEY = re.compile("zero|one|two|few|many|other|=[0-9]+")
_DEEPEST = 10


def parse(text: str) -> Pattern:
    """The pattern of an entry's text. Raises a ValueError that says what is wrong with it."""
    pattern, end = _parts(text, 0, None, 0)
    if end < len(text):
        raise ValueError("a } closes nothing")
    return pattern


def _parts(text: str, place: int, counted: str | None, depth: int) -> tuple[Pattern, int]:
    """The parts up to a closing brace. `counted` is the value that # stands for."""
    parts: Pattern = []
    while place < len(text) and text[place] != "}":
        if plain := (_TEXT_IN_PLURAL if counted else _TEXT).match(text, place):
            is_count = plain[0] == "#" and counted
            parts.append([counted] if is_count else (plain[1] or plain[0]).replace("''", "'"))
            place = plain.end()
        elif depth > _DEEPEST:
            raise ValueError(f"its choices are nested more than {_DEEPEST} deep")
        elif not (value := _VALUE.match(text, place)):
            raise ValueError(f"expected a value, a plural or a select at {text[place:][:20]!r}")
        elif value[2]:
            parts.append([value[1]])
            place = value.end()
        else:
            name, kind = value[1], value[3]
            cases, place = _cases(text, value.end(), name if kind == "plural" else counted, depth)
            if kind == "plural" and not all(map(_PLURAL_KEY.fullmatch, cases)):
                raise ValueError("a plural's cases are zero, one, two, few, many, other or =N")
            parts.append([name, kind, cases])
    return parts, place


def _cases(
    text: str, place: int, counted: str | None, depth: int
) -> tuple[dict[str, Pattern], int]:
    cases = {}
    while (key := _KEY.match(text, place)) and not key[1]:
        cases[key[2]], end = _parts(text, key.end(), counted, depth + 1)
        place = end + 1
    if key is None:
        raise ValueError(_why_no_case(text[place:].strip()))
    if "other" not in cases:
        raise ValueError('a plural or a select lacks its "other" case')
    return cases, key.end()


def _why_no_case(rest: str) -> str:
    if rest.startswith("offset:"):
        return "offset: is not supported, so write cases such as =1 and =2"
    return f"expected a case or a closing }} at {rest[:20]!r}" if rest else "a { is never closed"


def texts_in(pattern: Pattern) -> Iterator[str]:
    for part in pattern:
        if isinstance(part, str):
            yield part
        elif len(part) > 1:
            for case in part[2].values():
                yield from texts_in(case)


def names_in(pattern: Pattern) -> Iterator[str]:
    for name, *choice in (part for part in pattern if not isinstance(part, str)):
        yield name
        for case in choice[1].values() if choice else ():
            yield from names_in(case)


def with_english_plurals(pattern: Pattern) -> Pattern:
    """An English pattern that keeps its grammar inside another language's catalogue.

    The case `one` means exactly 1 in English, but it also covers 0 in French and 21 in Russian,
    and Japanese never uses it. The case `=1` means the same in every language.
    """
    parts: Pattern = []
    for part in pattern:
        if isinstance(part, str) or len(part) == 1:
            parts.append(part)
            continue
        name, kind, written = part
        cases = {key: with_english_plurals(case) for key, case in written.items()}
        if kind == "plural" and "one" in cases:
            cases.setdefault("=1", cases.pop("one"))
        parts.append([name, kind, cases])
    return parts
