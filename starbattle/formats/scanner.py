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
from .reading.readers import OneLine, Section
from .reading.text import Line, Lines
from .reading.tokens import unwrapped
from .registry import FORMATS, ONE_LINE_READERS, READ_FORMATS, UNPREFIXED_READER, Format
from .sparse_grid import marks_in, sparse_block_at

Result: TypeAlias = tuple[int, Found | InputError]


_ONE_LINE_STARTS = [
    (each.reader.start.match, each) for each in FORMATS if isinstance(each.reader, OneLine)
]
_PLAIN = re.compile(r"[\w@./:?*-]+", re.ASCII)  # With no comment, quotes or cells round it.
_NUMBER_CELLS = re.compile(r'[0-9*,;"\t ]+')
_COMMENT_SIGN = re.compile(
    "#" + "".join(f"(?!{each.after_own_hash})" for each in ONE_LINE_READERS if each.after_own_hash)
)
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


def _reader_of(format: Format | None) -> OneLine | None:
    return format.reader if format and isinstance(format.reader, OneLine) else None


def _reader_if_no_grid(text: str) -> OneLine | None:
    """The reader that claims a line, now that the line is known not to begin a grid."""
    for reader in ONE_LINE_READERS:
        if reader.claims_if_no_grid and reader.claims_if_no_grid(_bare(text)):
            return reader
    return None


def _read_one_line(text: str, reader: OneLine) -> Found:
    """A one-line puzzle. A comment, or a second column after a tab, becomes its label."""
    has_no_comment = reader.owns_every_hash and reader.owns_every_hash(text)
    bare = unwrapped(text) if has_no_comment else _bare(text)
    return reader.read(bare)._replace(label="".join(re.findall(r"(?:\s#|\t)\s*(.*)", text)[:1]))


def _results(number: int, items: Iterable[Item]) -> Iterator[Result]:
    """What a reader yields, each with its line. A fault that it raises ends only its own part."""
    try:
        for item in items:
            if isinstance(item, Data):
                yield from _results(number, guess_in_data(item))
            elif isinstance(item, str):
                reader = _reader_of(one_line_format(item)) or UNPREFIXED_READER
                yield _attempt(number, _read_one_line, item, reader)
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
        if self._held or self._forced or not _PLAIN.fullmatch(text):
            return []
        reader = _reader_of(one_line_format(text))
        if reader is None or self._may_be_first_row(reader):
            return []
        self._lines.take()
        self._after_list_item = self._has_met_regions = True
        return [_attempt(line.number, reader.read, text)]

    def _read_at(self, line: Line) -> Iterable[Result]:
        for path in (self._read_strictly, self._guess):
            if (results := path(line)) is not None:
                return results
        return self._pass_over(line)

    def _read_strictly(self, line: Line) -> Iterable[Result] | None:
        text, forced = line.text, self._forced
        reader = _reader_of(forced or one_line_format(text))
        may_be_row = self._may_be_grid and (reader is None or self._may_be_first_row(reader))
        if grid.is_comment(text):
            block = self._sparse_block() if self._may_be_grid else None
            return block and self._read_grid(line, block)
        if (spoilt := _SPOILT_CELL.search(text)) and _MANY_CELLS.search(text):
            message = f"a spreadsheet wrote {spoilt[0]} over a cell: type it again, as text"
            return [(self._lines.take().number, InputError(message, code="damaged"))]
        if section := self._section():
            return self._read_section(line.number, section.read(self._lines))
        if may_be_row and (block := grid.block_at(self._lines) or self._sparse_block()):
            return self._read_grid(line, block)
        if not forced:
            # A line such as url="https://..." begins a program, which is left to the guessers.
            reader = None if _ASSIGNMENT.match(text) else reader or _reader_if_no_grid(text)
        return self._read_list_item(line, reader) if reader else None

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

    def _read_list_item(self, line: Line, reader: OneLine) -> Iterator[Result]:
        stars, (likely, _) = grid.stated_stars(self._held[-1:]), grid.lone_number(self._held)
        if stars or likely:
            self._held = self._held[: -2 if likely else -1]
        yield from self._release()
        self._after_list_item = self._has_met_regions = True
        number, found = _attempt(line.number, _read_one_line, line.text, reader)
        if isinstance(found, InputError) and grid.begins_oversized_grid(self._lines):
            while self._lines.head.count(",") == line.text.count(","):
                self._lines.take()
            yield _attempt(line.number, check_size, line.text.count(",") + 1)
            return
        self._lines.take()
        if isinstance(found, Found) and found.stars is None:
            found = found._replace(stars=stars, likely_stars=likely)
        yield number, found

    def _section(self) -> Section | None:
        """The reader of the format of several lines that begins here, if there is one."""
        for format in [self._forced] if self._forced else FORMATS:
            if isinstance(format.reader, Section) and format.reader.begins(self._lines):
                return format.reader
        return None

    def _may_be_first_row(self, reader: OneLine) -> bool:
        """Whether a line that `reader` claims may begin a grid. Not if another puzzle follows."""
        following = self._lines.peek(1) if reader.resembles_grid_row else None
        return following is not None and not one_line_format(following.text)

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
