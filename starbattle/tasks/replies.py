"""Finds the final answer in a model's reply. Every pattern is bounded, so the time is linear."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..board.cells import Cell

_NUMBER = r"([0-9]{1,9})(?![0-9])"
_GAP = r"[\s,:_*]{0,4}"
_CELL = re.compile(
    rf"\br(?:ow)?{_GAP}{_NUMBER}{_GAP}c(?:ol(?:umn)?)?{_GAP}{_NUMBER}"
    rf"|[(\[{{]\s{{0,20}}{_NUMBER}\s{{0,4}},\s{{0,20}}{_NUMBER}\s{{0,20}}\\?[)\]}}]"
    rf"|(?<![\w,])(?<!, ){_NUMBER}, ?{_NUMBER}(?!,)",
    re.I,
)
# What may stand between two cells of one list: punctuation, numbering and a few small words.
_FILLER = re.compile(
    r"[0-9]+\.|\b(?:and|at|in|is|star|stars|row|region \w|text|quad)\b|[^\w.!?]|[0-9_]", re.I
)
_LONGEST_GAP = 80
_ANNOUNCEMENT = re.compile(r"\b(?:final answer|answer[\s*_]{0,4}:)|\\boxed", re.I)
_ANNOUNCED_WITHIN = 12
_END_OF_THINKING = re.compile(r"</think(?:ing)?>", re.I)
_OPENING_TAG, _CLOSING_TAG = re.compile("<answer>", re.I), re.compile("</answer>", re.I)
_HAS_MARKS = re.compile(r"[0-9*★☆⭐🌟♛👑QX]")  # Not so where a reply only quotes the tags.

_ROW_END = re.compile(r"\n|\]\s{0,20},\s{0,20}\[|[;/]|\\\\")
_ROW_NUMBER = re.compile(r"^\W{0,4}[0-9]{1,2}\b[.)]?")
_DECORATION = dict.fromkeys(map(ord, " \t\r,|&[]()\"'`\ufe0f"))
_STARS, _CROSSES, _BLANKS = (
    frozenset("1*★☆⭐🌟♛👑QqSs"),
    frozenset("Xx×"),
    frozenset("0.·•-_○□⬜Oo"),
)


class _Candidate(NamedTuple):
    start: int
    cells: list[Cell]


def _is_filler(gap: str) -> bool:
    return len(gap) <= _LONGEST_GAP and "\n\n" not in gap and not _FILLER.sub("", gap)


def _lists(text: str) -> Iterator[_Candidate]:
    """Each run of cells that are named one after another."""
    run, end = _Candidate(0, []), 0
    for match in _CELL.finditer(text):
        if not run.cells or not _is_filler(text[end : match.start()]):
            yield run
            run = _Candidate(match.start(), [])
        row, column = (int(number) - 1 for number in match.groups() if number)
        run.cells.append((row, column))
        end = match.end()
    yield run


def _marks(line: str, size: int) -> str | None:
    """A row's marks, without its label or what separates them. None if it is no row."""
    line = line.rpartition(":")[2]
    for text in (line, _ROW_NUMBER.sub("", line, count=1)):
        marks = text.translate(_DECORATION)
        if len(marks) == size and set(marks) <= _STARS | _CROSSES | _BLANKS:
            return marks
    return None


def _grids(text: str, size: int) -> Iterator[_Candidate]:
    """Each run of rows. A cross is a star only in a grid that has no other kind."""
    starts = [0, *(match.end() for match in _ROW_END.finditer(text))]
    rows = zip(starts, (_marks(line, size) for line in _ROW_END.split(text)), strict=True)
    for is_grid, group in itertools.groupby(rows, lambda row: row[1] is not None):
        run = list(group)
        if is_grid and len(run) >= size:
            grid = [marks or "" for _, marks in run[-size:]]
            stars = _STARS if _STARS.intersection("".join(grid)) else _CROSSES
            cells = [
                (r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark in stars
            ]
            yield _Candidate(run[-size][0], cells)


def _concluding_part(reply: str) -> str:
    """What follows the model's thinking, or stands in its last answer tags."""
    text = _END_OF_THINKING.split(reply.replace("\r\n", "\n"))[-1]
    _, *tagged = _OPENING_TAG.split(text)
    parts = (_CLOSING_TAG.split(part, maxsplit=1)[0] for part in reversed(tagged))
    return next(filter(_HAS_MARKS.search, parts), text)


def final_answer(reply: str, size: int, total: int) -> list[Cell]:
    """The cells, from 0, of the one answer that a reply settles on. They may be off the board."""
    text = _concluding_part(reply)
    found = sorted(each for each in (*_lists(text), *_grids(text, size)) if each.cells)
    if not found:
        return []
    # A remark about a few cells is no answer, unless it is announced as one.
    announced = max(
        (match.end() for match in _ANNOUNCEMENT.finditer(text, 0, found[-1].start)),
        default=len(text),
    )
    answers = [
        each
        for each in found
        if 2 * len(each.cells) > total or announced <= each.start <= announced + _ANNOUNCED_WITHIN
    ]
    return (answers or found)[-1].cells
