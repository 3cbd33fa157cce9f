"""The ways in which people separate the cells of a row."""

import functools
import re
from collections.abc import Callable
from typing import TypeAlias

import regex

Tokeniser: TypeAlias = Callable[[str], list[str]]

_SEPARATORS = "\t;,|"
_WRAPPING = " \t\"'[](){}"
_TRAILING_COMMENT = re.compile(r"\s(?:#(?![0-9a-fA-F]{6}\b)|//).*")
_THREE_ALIKE = re.compile(r"(\S)\1\1")
_HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}\b")
# An unclosed string runs to the end of the line, which keeps the search linear.
_STRING = re.compile(r""""(?:[^"\\]|\\.?)*+(?:"|$)|'[^']*+(?:'|$)""")


def without_comment(text: str) -> str:
    return _TRAILING_COMMENT.sub("", text)


def without_strings(text: str) -> str:
    """A line of JSON with only its structure left."""
    return _STRING.sub("", text)


def unwrapped(text: str) -> str:
    """A value without the quotes, brackets and empty cells that a list or spreadsheet adds."""
    return text.strip(" \t\"'<>`" + _SEPARATORS)


def _split_at(separator: str, text: str) -> list[str]:
    cells = text.strip(_WRAPPING + _SEPARATORS).split(separator)
    return [" ".join(cell.strip(_WRAPPING).split()) for cell in cells]


def _split_words(text: str) -> list[str]:
    words = (word.strip(_WRAPPING) for word in re.split(r"[\s,;|]+", text))
    return [word for word in words if word]


def split_characters(text: str) -> list[str]:
    """One label for each character as a person sees it, so that an emoji counts once."""
    return regex.findall(r"\X", text.strip(_WRAPPING + _SEPARATORS))


def _split_starred_characters(text: str) -> list[str]:
    """Like `split_characters`, but a * for a given star stays with the cell before it."""
    return regex.findall(r"\X\*?", text.strip(_WRAPPING + _SEPARATORS))


def _split_blocks(text: str) -> list[str]:
    """One label for each character of a row that is typed in blocks, as in "AABB BCC"."""
    return split_characters(text.replace(" ", ""))


def tokenisers(text: str) -> list[Tokeniser]:
    """The ways of splitting that suit a row, likeliest first."""
    bare = without_comment(text).strip(_WRAPPING + _SEPARATORS)
    ways: list[Tokeniser] = [functools.partial(_split_at, s) for s in _SEPARATORS if s in bare]
    if ways or " " in bare or " #" in text or "\t#" in text:
        ways.append(_split_words)
    if not any(separator in bare for separator in _SEPARATORS):
        words = bare.split()
        if len(words) == 1:
            ways += [split_characters, _split_starred_characters]
        elif any(len(word) > 1 for word in words):
            # A name or a number seldom has one character three times running, but a block does.
            are_blocks = _THREE_ALIKE.search(bare) and not _HEX_COLOUR.search(bare)
            ways.insert(0 if are_blocks else len(ways), _split_blocks)
    # A "#" after a space may begin a comment or be a void cell. So each way is tried first with
    # comments removed, and then on the whole line.
    return [*(functools.partial(_uncommented, way) for way in ways), *ways]


def _uncommented(split: Tokeniser, text: str) -> list[str]:
    return split(without_comment(text))
