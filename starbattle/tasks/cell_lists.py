"""Finds cells in a reply: in lists, tables and grids. Bounded patterns keep the time linear."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..board.cells import Cell

_NUMBER = r"([0-9]{1,9})(?![0-9])"
_GAP = r"""[\s,:=_*{}"']{0,12}"""
_CELL = re.compile(
    rf"\br(?:ow)?{_GAP}{_NUMBER}{_GAP}c(?:ol(?:umn)?)?{_GAP}{_NUMBER}"
    rf"|[(\[{{]\s{{0,20}}{_NUMBER}\s{{0,4}},\s{{0,20}}{_NUMBER}\s{{0,20}}\\?[)\]}}]"
    rf"|(?<![\w,])(?<!, ){_NUMBER}, ?{_NUMBER}(?!,)"
    rf"""|(?P<backwards>{{\s{{0,20}}["']?col(?:umn)?{_GAP}{_NUMBER}{_GAP}row{_GAP}{_NUMBER})""",
    re.I,
)
# What may stand between two cells of one list: punctuation, numbering and a few small words.
_FILLER = re.compile(
    r"[0-9]+\.|\b(?:and|at|in|is|star|stars|row|region\W{1,4}\w|boxed)\b|[^\w.!?]|[0-9_]", re.I
)
_LONGEST_GAP = 80
_LATEX = [
    (re.compile(r"\{,\}"), ","),
    (re.compile(r"\\(?:big)?star\b|\\ast\b"), "*"),
    (re.compile(r"\\cdot\b|\\square\b"), "."),
    (re.compile(r"\\(?:text|math)\w{0,4}\{([^{}]{0,80})\}"), r"\1"),
    (re.compile(r"\\begin\{\w{1,12}\}(?:\{[^{}]{0,80}\})?|\\end\{\w{1,12}\}|\\\\\s{0,9}"), "\n"),
    (re.compile(r"\\(?:left|right|[bB]igg?[lr]?|q?quad)\b|\\hline\s{0,9}|\\[,;:! ]"), " "),
]

_ROW_END = re.compile(r"\n|\]\s{0,20},\s{0,20}\[|[;/]")
_ROW_NUMBER = re.compile(r"^\W{0,4}[0-9]{1,2}\b[.)]?")
_DECORATION = dict.fromkeys(map(ord, " \t\r,|&[]()\"'`\ufe0f"))
_STARS, _CROSSES, _BLANKS = (
    frozenset("1*★☆⭐🌟♛👑QqSs"),
    frozenset("Xx×"),
    frozenset("0.·•-_○□⬜Oo"),
)


class CellList(NamedTuple):
    """Some cells, from 0, and where they stand in the text. They may be off the board."""

    start: int
    end: int
    cells: list[Cell]


def without_latex(text: str) -> str:
    for pattern, plain in _LATEX:
        text = pattern.sub(plain, text)
    return text


def _goes_on(text: str, end: int, cell: re.Match[str], missing: int) -> bool:
    """Whether a cell belongs to the list that ended at `end`, which is `missing` some stars."""
    gap = text[end : cell.start()]
    if len(gap) > _LONGEST_GAP:
        return False
    if missing > 0 and "boxed" in gap and "}" in gap:
        return True
    if "\n\n" in gap or _FILLER.sub("", gap):
        return False
    # After a whole answer, a line or a bracket with words of its own is a note.
    line = text[cell.start() : cell.start() + 2 * _LONGEST_GAP].partition("\n")[0]
    is_note = re.search(r"[\n(;]", gap) and _FILLER.sub("", _CELL.sub("", line)).strip(".")
    return bool(missing or not is_note)


def _lists(text: str, total: int) -> Iterator[CellList]:
    """Each run of cells that are named one after another."""
    start = end = 0
    cells: list[Cell] = []
    for match in _CELL.finditer(text):
        if not cells or not _goes_on(text, end, match, total - len(cells)):
            yield CellList(start, end, cells)
            start, cells = match.start(), []
        first, second = (int(each) - 1 for each in match.groups() if each and each.isdigit())
        cells.append((second, first) if match["backwards"] else (first, second))
        end = match.end()
    yield CellList(start, end, cells)


def _table_cells(rows: list[list[str]]) -> Iterator[Cell]:
    """Columns headed "row" and "column"; or with no heading, the only two."""
    heads = [head.lower().strip("* ")[:3] for head in rows[0]]
    places = [heads.index(name) for name in ("row", "col") if name in heads]
    if len(places) < 2 and len(heads) != 2:
        return
    row_place = places[0] if len(places) == 2 else 0
    column_places = [n for n, head in enumerate(heads) if head == "col"] or [1]
    for fields in rows:
        if len(fields) == len(heads) and not _CELL.search(fields[row_place]):
            columns = " ".join(fields[n] for n in column_places)
            numbers = (
                re.findall(_NUMBER, each[:_LONGEST_GAP]) for each in (fields[row_place], columns)
            )
            if not re.search(r"[rR(]", columns):  # Whole cells are for `_lists` to read.
                yield from ((int(r) - 1, int(c) - 1) for r, c in itertools.product(*numbers))


def _tables(text: str) -> Iterator[CellList]:
    """Each Markdown table or LaTeX array of row and column numbers."""
    for table in re.finditer(r"(?:^[^\n|&]*+[|&][^\n]*+\n?)++", text, re.M):
        rows = [re.split("[|&]", line.strip(" |")) for line in table[0].splitlines()]
        yield CellList(*table.span(), list(_table_cells(rows)))


def _marks(line: str, size: int) -> str | None:
    """A row's marks, without its label or what separates them. None if it is no row."""
    line = line.rpartition(":")[2]
    for text in (line, _ROW_NUMBER.sub("", line, count=1)):
        marks = text.translate(_DECORATION)
        if len(marks) == size and set(marks) <= _STARS | _CROSSES | _BLANKS:
            return marks
    return None


def _grids(text: str, size: int) -> Iterator[CellList]:
    """Each run of rows. A cross is a star only in a grid that has no other kind."""
    starts = [0, *(match.end() for match in _ROW_END.finditer(text))]
    lines = zip(starts, _ROW_END.split(text), strict=True)
    rows = (
        (start + line.rfind(":") + 1, _marks(line, size), start + len(line))
        for start, line in lines
    )
    for is_grid, group in itertools.groupby(rows, lambda row: row[1] is not None):
        run = list(group)
        if is_grid and len(run) >= size:
            grid = [marks or "" for _, marks, _ in run[-size:]]
            stars = _STARS if _STARS.intersection("".join(grid)) else _CROSSES
            cells = [
                (r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark in stars
            ]
            yield CellList(run[-size][0], run[-1][2], cells)


def cell_lists(text: str, size: int, total: int) -> list[CellList]:
    """Every list, table and grid in a text, in order."""
    tables = [table for table in _tables(text) if table.cells]
    pieces, place = [], 0
    for table in tables:  # The "3, 5" of a table's columns is no pair.
        pieces += [text[place : table.start], "." * (table.end - table.start)]
        place = table.end
    found = (*tables, *_lists("".join(pieces) + text[place:], total), *_grids(text, size))
    return sorted(each for each in found if each.cells)
