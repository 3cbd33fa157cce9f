"""Finds the puzzles in a text, telling each one's format from its content."""

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from ...board.grid import MAX_SIZE, check_size
from ...errors import InputError
from .. import grid
from ..registry import FORMATS, READ_FORMATS, Format, OneLine, Section
from ..source import SOURCE_START, boards_in_source
from .found import Found
from .text import Line, Lines
from .tokens import unwrapped
from .trees import Item

Result: TypeAlias = tuple[int, Found | InputError]


_ONE_LINE_STARTS = [
    (each.reader.start.match, each) for each in FORMATS if isinstance(each.reader, OneLine)
]
_PLAIN = re.compile(r"[\w@./:?-]+", re.ASCII)  # With no comment, quotes or cells round it.
_SMALL_TASK = re.compile(r"(?:[0-4], ?){15}[0-4]|(?:[0-5], ?){24}[0-5]")
_NUMBER_CELLS = re.compile(r'[0-9*,;"\t ]+')
_COMMENT_SIGN = re.compile("#(?![mp]=)")  # A Penpa+ link keeps its puzzle after a "#".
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


def _result(number: int, item: Item) -> Result:
    if isinstance(item, str):
        return _attempt(number, _read_one_line, item, one_line_format(item))
    return item.line or number, item


class Scanner:
    """Yields each puzzle, or the fault that spoils it, with its line number."""

    def __init__(self, lines: Lines, forced: Format | None) -> None:
        self._lines, self._forced = lines, forced
        self._may_be_grid = forced is None or forced.reader is None
        #: Lines that are no puzzle in themselves: a title, a header, or a faulty grid.
        self._held: list[Line] = []
        self._after_list_item = False
        self._may_be_source = forced is None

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
        self._after_list_item = True
        return [_attempt(line.number, format.reader.read, text)]

    def _read_at(self, line: Line) -> Iterator[Result]:
        text, forced = line.text, self._forced
        format = forced or one_line_format(text)
        is_one_line = format is not None and isinstance(format.reader, OneLine)
        may_be_row = self._may_be_grid and (not is_one_line or self._is_lone_sbn(format))
        # A line-format puzzle is spared the checks below, even with a comment.
        if not forced and format is READ_FORMATS["line"] and not self._held:
            yield from self._read_list_item(line, format)
        elif grid.is_comment(text):
            self._hold()
        elif (spoilt := _SPOILT_CELL.search(text)) and _MANY_CELLS.search(text):
            message = f"a spreadsheet wrote {spoilt[0]} over a cell: type it again, as text"
            yield self._lines.take().number, InputError(message, code="damaged")
        elif self._may_be_source and SOURCE_START.match(text):
            yield from self._read_source(line.number)
        elif section := self._section(is_one_line):
            yield from self._release()
            yield from self._read_section(line.number, section)
        elif may_be_row and (block := grid.block_at(self._lines)):
            yield from self._read_grid(line, block)
        elif is_one_line or (not forced and self._is_small_task(text)):
            yield from self._read_list_item(line, format)
        else:
            if line.after_gap and len(self._held) > 2 and not self._held[-1].after_gap:
                yield from self._release_faulty_grid()
            self._hold()
            if len(self._held) >= _MOST_HELD:
                yield from self._release(strict=True)

    def _read_list_item(self, line: Line, format: Format | None) -> Iterator[Result]:
        stars, likely = grid.stated_stars(self._held[-1:]), grid.lone_number(self._held)
        if stars or likely:
            self._held = self._held[: -2 if likely else -1]
        yield from self._release()
        self._after_list_item = True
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

    def _read_source(self, number: int) -> Iterator[Result]:
        self._may_be_source = False
        try:
            items = boards_in_source(self._lines, self._held)
        except InputError as error:
            items = [error]
        if items:
            self._held = []
        yield from (_result(number, item) for item in items)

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
        yield _attempt(first.number, grid.read_block, block, above)
        self._skip_answer(len(block.rows))

    def _skip_answer(self, size: int) -> None:
        """Pass over an answer grid, with the one heading that it may have."""
        second = self._lines.peek(1)
        if grid.is_binary_answer(self._lines.upcoming(), size):
            for _ in range(size):
                self._lines.take()
        elif second and grid.is_answer_row(second.text):
            self._lines.take()
            while (line := self._lines.peek()) and grid.is_answer_row(line.text):
                self._lines.take()

    def _read_section(self, number: int, section: Section) -> Iterator[Result]:
        self._after_list_item = True
        try:
            yield from (_result(number, item) for item in section.read(self._lines))
        except InputError as error:
            if error.line:  # The text itself has failed, and not just this section.
                raise
            yield number, error

    def _release_faulty_grid(self) -> Iterator[Result]:
        if self._may_be_grid and (fault := grid.fault_in(self._held)):
            self._held = []
            yield _result(0, fault)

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
