"""Finds the puzzles in a text, telling each one's format from its content.

At each line the strict readers come first: the registry's, and a plain grid. Then those in
guessing/ have their turn. A line that nothing reads is held, as a title or a fault.
"""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from ..board.grid import FREE_LABEL, MAX_SIZE, VOID_LABEL, check_size
from ..errors import InputError
from . import grid
from .guessing.guessers import GUESSERS, guess_in_data
from .reading.found import Data, Found, Item, Marks, cells_with
from .reading.text import Line, Lines
from .reading.tokens import unwrapped
from .registry import FORMATS, READ_FORMATS, Format, OneLine, Section
from .sparse_grid import marks_in, sparse_block_at

Result: TypeAlias = tuple[int, Found | InputError]


_ONE_LINE_STARTS = [
    (each.reader.start.match, each) for each in FORMATS if isinstance(each.reader, OneLine)
]
_PLAIN = re.compile(r"[\w@./:?*-]+", re.ASCII)  # With no comment, quotes or cells round it.
_SMALL_TASK = re.compile(r"(?:[0-4], ?){15}[0-4]|(?:[0-5], ?){24}[0-5]")
_NUMBER_CELLS = re.compile(r'[0-9*,;"\t ]+')
_COMMENT_SIGN = re.compile("#(?![mp]=)")  # A Penpa+ link keeps its puzzle after a "#".
_ASSIGNMENT = re.compile(r"""[\w.]{1,99}=["']""")
_SPOILT_CELL = re.compile(f"#{grid.SPREADSHEET_ERROR}")
_MANY_CELLS = re.compile(r"(?:[,;\t][0-9]{1,2}){8}")
_MOST_HELD = 4 * MAX_SIZE
_MANGLED_PUZZLE = re.compile(r"[\w@]{20}|^[0-9]+x[0-9]\w{9}", re.ASCII)


@functools.lru_cache(maxsize=1)  # Telling the format and reading it both ask.
def _bare(text: str) -> str:
    """A one-line puzzle without its comment, or what a spreadsheet has added."""
    text = unwrapped(_COMMENT_SIGN.split(text, 1)[0])
    if _NUMBER_CELLS.fullmatch(text):
        return re.sub(r"[;\t]", ",", text.replace('"', ""))
    return text.partition("\t")[0]


@functools.lru_cache(maxsize=1)  # An SBN string looks ahead to the next line.
def one_line_format(text: str) -> Format | None:
    bare = text if _PLAIN.fullmatch(text) else _bare(text)
    for begins, format in _ONE_LINE_STARTS:
        if begins(bare):
            return format
    return None


def _is_prose(text: str) -> bool:
    """Whether a line could be a title or a footer, and not what is left of a puzzle."""
    has_word = re.search(r"[^\W\d_]{2}|[^\x00-\x7f]|^[^\d]*$", text)
    return bool(has_word) and not _MANGLED_PUZZLE.search(text) and not _MANY_CELLS.search(text)


def _attempt(number: int, read: Callable[..., Any], *arguments: Any) -> Result:
    try:
        return number, read(*arguments)
    except InputError as error:
        return error.line or number, error


def _read_one_line(text: str, format: Format | None) -> Found:
    # "#" is a star in a pzprv3 text, and begins a comment anywhere else.
    bare = unwrapped(text) if "pzprv3" in text.partition("#")[0] else _bare(text)
    reader = (format or READ_FORMATS["task"]).reader
    assert isinstance(reader, OneLine)
    return reader.read(bare)._replace(label="".join(re.findall(r"(?:\s#|\t)\s*(.*)", text)[:1]))


def _results(number: int, items: Iterable[Item]) -> Iterator[Result]:
    """What a reader yields, each with its line. A fault that it raises ends only its own part."""
    try:
        for item in items:
            if isinstance(item, Data):
                yield from _results(number, guess_in_data(item))
            elif isinstance(item, str):
                yield _attempt(number, _read_one_line, item, one_line_format(item))
            else:
                yield item.line or number, item
    except InputError as error:
        if error.line:  # The text itself has failed.
            raise
        yield number, error


def _is_shapeless(block: grid.Block) -> bool:
    return {label for row in block.rows for label in row} <= {FREE_LABEL, VOID_LABEL}


class Scanner:
    """Yields each puzzle, or the fault that spoils it, with its line number."""

    def __init__(self, lines: Lines, forced: Format | None) -> None:
        self._lines, self._forced = lines, forced
        self._may_be_grid = forced in (None, READ_FORMATS["grid"])
        #: Lines that are no puzzle in themselves: a title, a header, or a faulty grid.
        self._held: list[Line] = []
        self._after_list_item = False
        self._guessers = [
            guess for name, guess in GUESSERS.items() if not forced or forced.name == name
        ]
        self._has_met_regions = False

    def __iter__(self) -> Iterator[Result]:
        while line := self._lines.peek():
            yield from self._read_plain(line) or self._read_at(line)
        yield from self._release()

    def _read_plain(self, line: Line) -> list[Result]:
        """The short way for a long list: a one-line puzzle with nothing on or above its line."""
        text = line.text
        if self._held or self._forced or not _PLAIN.fullmatch(text) or "pzprv3" in text:
            return []
        format = one_line_format(text)
        if format is None or not isinstance(format.reader, OneLine) or self._is_lone_sbn(format):
            return []
        self._lines.take()
        self._after_list_item = self._has_met_regions = True
        return [_attempt(line.number, format.reader.read, text)]

    def _read_at(self, line: Line) -> Iterable[Result]:
        for path in (self._read_strictly, self._guess):
            if (results := path(line)) is not None:
                return results
        return self._pass_over(line)

    def _read_strictly(self, line: Line) -> Iterable[Result] | None:
        text, forced = line.text, self._forced
        format = forced or one_line_format(text)
        is_one_line = format is not None and isinstance(format.reader, OneLine)
        may_be_row = self._may_be_grid and (not is_one_line or self._is_lone_sbn(format))
        if grid.is_comment(text):
            block = self._sparse_block() if self._may_be_grid else None
            return block and self._read_grid(line, block)
        if (spoilt := _SPOILT_CELL.search(text)) and _MANY_CELLS.search(text):
            message = f"a spreadsheet wrote {spoilt[0]} over a cell: type it again, as text"
            return [(self._lines.take().number, InputError(message, code="damaged"))]
        if section := self._section(is_one_line):
            return self._read_section(line.number, section.read(self._lines))
        if may_be_row and (block := grid.block_at(self._lines) or self._sparse_block()):
            return self._read_grid(line, block)
        # A link may stand in a program's first line.
        is_assigned = not forced and _ASSIGNMENT.match(text)
        if (is_one_line and not is_assigned) or (not forced and self._is_small_task(text)):
            return self._read_list_item(line, format)
        return None

    def _guess(self, line: Line) -> Iterable[Result] | None:
        for guess in () if grid.is_comment(line.text) else self._guessers:
            if (items := guess(self._lines, self._held)) is not None:
                if guess is GUESSERS["source"]:  # What was held is part of the program.
                    self._held = []
                return self._read_section(line.number, items)
        return None

    def _pass_over(self, line: Line) -> Iterator[Result]:
        is_comment = grid.is_comment(line.text)
        if line.after_gap and len(self._held) > 2 and not (is_comment or self._held[-1].after_gap):
            yield from self._release_faulty_grid()
        self._hold()
        if len(self._held) >= _MOST_HELD and not is_comment:
            yield from self._release(strict=True)

    def _sparse_block(self) -> grid.Block | None:
        """After a board with regions, dots and crosses are its marks, unless a header is above."""
        has_header = bool(self._held) and grid.is_header(self._held[-1].text)
        block = sparse_block_at(self._lines)
        return (
            None
            if block and self._has_met_regions and _is_shapeless(block) and not has_header
            else block
        )

    def _read_list_item(self, line: Line, format: Format | None) -> Iterator[Result]:
        stars, (likely, _) = grid.stated_stars(self._held[-1:]), grid.lone_number(self._held)
        if stars or likely:
            self._held = self._held[: -2 if likely else -1]
        yield from self._release()
        self._after_list_item = self._has_met_regions = True
        number, found = _attempt(line.number, _read_one_line, line.text, format)
        if isinstance(found, InputError) and self._is_oversized_grid(line):
            while self._lines.head.count(",") == line.text.count(","):
                self._lines.take()
            yield _attempt(line.number, check_size, line.text.count(",") + 1)
            return
        self._lines.take()
        if isinstance(found, Found) and found.stars is None:
            found = found._replace(stars=stars, likely_stars=likely)
        yield number, found

    def _is_oversized_grid(self, first: Line) -> bool:
        """Rows too long for a board look like task strings, but none has a board's labels."""
        width = first.text.count(",") + 1
        if width <= MAX_SIZE:
            return False
        rows = (x.text.split(",") for x in itertools.islice(self._lines.upcoming(), MAX_SIZE + 1))
        faulty = itertools.takewhile(
            lambda row: len(row) == width and "*" not in row[0] and len(set(row)) ** 2 != width,
            rows,
        )
        return len(list(faulty)) > MAX_SIZE

    def _section(self, is_one_line: bool) -> Section | None:
        if is_one_line and "pzprv3" not in self._lines.head and self._lines.head[0] not in "[{":
            return None
        for format in [self._forced] if self._forced else FORMATS:
            if isinstance(format.reader, Section) and format.reader.begins(self._lines):
                return format.reader
        return None

    def _is_lone_sbn(self, format: Format | None) -> bool:
        """An SBN string can look like a grid's first row, unless another puzzle follows it."""
        following = self._lines.peek(1) if format is READ_FORMATS["sbn"] else None
        return following is not None and not one_line_format(following.text)

    def _is_small_task(self, text: str) -> bool:
        """A 4x4 or 5x5 task string could be the row of a CSV grid, but no grid begins here."""
        bare = _bare(text)
        labels = bare.replace(" ", "").split(",")
        return bool(_SMALL_TASK.fullmatch(bare)) and len(set(labels)) ** 2 == len(labels)

    def _hold(self) -> None:
        line = self._lines.take()
        if len(self._held) >= _MOST_HELD:
            self._held = [held for held in self._held if not grid.is_comment(held.text)]
        self._held.append(line)

    def _read_grid(self, first: Line, block: grid.Block) -> Iterator[Result]:
        yield from self._release_faulty_grid()
        above, self._held, self._after_list_item = self._held, [], False
        yield from self._strays([line for line in above if _MANGLED_PUZZLE.search(line.text)])
        while self._lines.take() != block.last:
            pass
        self._has_met_regions |= not _is_shapeless(block)
        number, found = _attempt(first.number, grid.read_block, block, above)
        is_stated = (
            _is_shapeless(block) and (below := self._lines.peek()) and grid.stated_stars([below])
        )
        stars = (
            grid.stated_stars([self._lines.take()])
            if is_stated and "rating" in self._lines.head
            else None
        )
        marks = self._take_marks(block)
        if isinstance(found, Found):
            found = found._replace(stars=found.stars or stars, marks=marks or found.marks)
        yield number, found

    def _take_marks(self, board: grid.Block) -> list[Marks]:
        """Take the answer or the position that follows a grid, with the one heading it may have."""
        size, ahead = len(board.rows), list(itertools.islice(self._lines.upcoming(), MAX_SIZE + 2))
        if grid.is_binary_answer(ahead, size):
            return [marks_in([self._lines.take() for _ in range(size)], size)]
        start = int(len(ahead) > 1 and not grid.is_marks_row(ahead[0].text))
        rows = ahead[start : start + size]
        is_whole = len(rows) == size and all(grid.is_marks_row(line.text) for line in rows)
        if self._is_next_board(board, ahead, start):
            return []
        if is_whole and not grid.block_at(Lines.of(rows)):
            taken = [self._lines.take() for _ in range(start + size)][start:]
        elif len(ahead) > 1 and grid.is_answer_row(ahead[1].text):
            taken = [self._lines.take()][start:]
        else:
            return []
        while (line := self._lines.peek()) and grid.is_answer_row(line.text):
            taken.append(self._lines.take())
        return [marks_in(taken, size)]

    def _is_next_board(self, board: grid.Block, ahead: list[Line], start: int) -> bool:
        """Whether what looks like marks is a draft or a shapeless board of its own."""
        has_header = bool(ahead) and grid.is_header(ahead[0].text)
        for offset in range(start + 1):
            block = sparse_block_at(Lines.of(ahead[offset:]))
            if block and (has_header or not _is_shapeless(block)):
                return True
            if block and _is_shapeless(board) and not self._has_met_regions:
                black, more = (set(cells_with(each.rows, [VOID_LABEL])) for each in (board, block))
                return not black <= more or len(block.rows) != len(board.rows)
        return False

    def _read_section(self, number: int, items: Iterable[Item]) -> Iterator[Result]:
        yield from self._release()
        self._after_list_item = self._has_met_regions = True
        yield from _results(number, items)

    def _release_faulty_grid(self) -> Iterator[Result]:
        if self._may_be_grid and (fault := grid.fault_in(self._held)):
            self._held = []
            yield fault.line or 0, fault

    def _release(self, *, strict: bool = False) -> Iterator[Result]:
        """Judge the held lines. Titles and footers pass, but not strays in a list of puzzles."""
        if self._held:
            yield from self._release_faulty_grid()
            held, self._held = self._held, []
            strict = strict or self._after_list_item
            yield from self._strays([x for x in held if strict or not _is_prose(x.text)])

    def _strays(self, lines: list[Line]) -> Iterator[Result]:
        for line in lines:
            if not grid.is_comment(line.text):
                kind = f"the {self._forced.name}" if self._forced else "any known"
                message = f"{line.text[:30]!r} is not a puzzle in {kind} format"
                yield (
                    line.number,
                    InputError(f"{message}: mend it, or put # in front", code="no_puzzle"),
                )
