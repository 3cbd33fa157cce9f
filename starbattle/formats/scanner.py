"""Finds the puzzles in a text, telling each one's format from its content.

The scanner goes down the text, and offers each line to these in turn:

    1. the formats of the registry, each of which says whether the line is its own;
    2. the plain grids, which have no telltale first line and are known by being square;
    3. the guessers of guessing/, which look for a board inside other text.

A line that none of them takes is "held", because only what comes next shows what it is. Above a
grid, held lines are the title and the header. Otherwise they are judged once the next puzzle or the
end is reached: as a faulty grid, as harmless prose, or as stray lines to report.

A "list item" is a puzzle in any format but a plain grid. A "block" is the rows of a plain grid, and
a "sparse" one is mostly dots or dashes, as in sparse_grid.py. A "section" is a format that takes
several lines. "Marks" are the stars and crosses of an answer, or of a player's position.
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
from .reading.found import Data, Found, Item, Marks
from .reading.readers import OneLine, Section
from .reading.text import Line, Lines
from .reading.tokens import unwrapped
from .registry import FORMATS, ONE_LINE_READERS, READ_FORMATS, UNPREFIXED_READER, Format
from .sparse_grid import is_position_on, marks_in, marks_round_voids, sparse_block_at

#: The number of a line, and the puzzle or the fault that begins there.
Result: TypeAlias = tuple[int, Found | InputError]


_ONE_LINE_STARTS = [
    (each.reader.start.match, each) for each in FORMATS if isinstance(each.reader, OneLine)
]
# A line with no comment, quotes or spreadsheet cells round its puzzle.
_UNDECORATED = re.compile(r"[\w@./:?*-]+", re.ASCII)
# A line of numbers, with only the separators and quotes that a spreadsheet writes between them.
_NUMBER_CELLS = re.compile(r'[0-9*,;"\t ]+')
# A "#" that begins a comment, as opposed to one that some format uses inside its puzzles.
_COMMENT_SIGN = re.compile(
    "#" + "".join(f"(?!{each.after_own_hash})" for each in ONE_LINE_READERS if each.after_own_hash)
)
_ASSIGNMENT = re.compile(r"""[\w.]{1,99}=["']""")
# An error code that a spreadsheet has written in place of a cell's text.
_SPOILT_CELL = re.compile(f"#{grid.SPREADSHEET_ERROR}")
# Enough small numbers in a row to be part of a puzzle, and not of a sentence.
_MANY_CELLS = re.compile(r"(?:[,;\t][0-9]{1,2}){8}")
# A cell's two coordinates, perhaps with its region.
_CELL_LINE = re.compile(r"[(\[]?[0-9]{1,2}[ ,;\t]{1,3}[0-9]{1,2}(?:[ ,;\t]{1,3}\w{1,9})?[)\]]?,?")
_FEWEST_CELLS = grid.SMALLEST_SPARSE**2
# Once this many lines are held, they are too many to be a heading or a faulty grid.
_MOST_HELD = 4 * MAX_SIZE
# What is left of a damaged one-line puzzle: a very long word, or a start such as "6x1AABBC".
_MANGLED_PUZZLE = re.compile(r"[\w@]{20}|^[0-9]+x[0-9]\w{9}", re.ASCII)


# The result is cached, because it is needed to detect a line's format and again to read the line.
@functools.lru_cache(maxsize=1)
def _puzzle_in_line(text: str) -> str:
    """A one-line puzzle without its comment, its quotes or a spreadsheet's other columns."""
    text = unwrapped(_COMMENT_SIGN.split(text, 1)[0])
    if _NUMBER_CELLS.fullmatch(text):
        return re.sub(r"[;\t]", ",", text.replace('"', ""))
    return text.partition("\t")[0]


# The result is cached, because `_may_be_first_row` asks about a line just before that line is read.
@functools.lru_cache(maxsize=1)
def one_line_format(text: str) -> Format | None:
    """The one-line format that claims a line, if any does."""
    bare = text if _UNDECORATED.fullmatch(text) else _puzzle_in_line(text)
    for begins, format in _ONE_LINE_STARTS:
        if begins(bare):
            return format
    return None


def _is_prose(text: str) -> bool:
    """Whether a line could be a title or a footer, and not what is left of a puzzle."""
    # Two letters together, any character outside ASCII, or a lack of digits counts as a word.
    has_word = re.search(r"[^\W\d_]{2}|[^\x00-\x7f]|^[^\d]*$", text)
    return bool(has_word) and not _MANGLED_PUZZLE.search(text) and not _MANY_CELLS.search(text)


def _attempt(number: int, read: Callable[..., Any], *arguments: Any) -> Result:
    """What `read` returns, or the fault that it raises, with the number of the line."""
    try:
        return number, read(*arguments)
    except InputError as error:
        return error.line or number, error


def _reader_of(format: Format | None) -> OneLine | None:
    return format.reader if format and isinstance(format.reader, OneLine) else None


def _begins_cell_list(lines: Lines) -> bool:
    """Whether the next lines list one cell each. They could be misread as 2x2 or 3x3 grids."""
    if not _CELL_LINE.fullmatch(lines.head):
        return False
    ahead = list(itertools.islice(lines.upcoming(), 2 * _FEWEST_CELLS))
    cells = {line.text for line in ahead if _CELL_LINE.fullmatch(line.text)}
    return len(cells) >= _FEWEST_CELLS


def _read_one_line(text: str, reader: OneLine) -> Found:
    """A one-line puzzle. A comment, or a second column after a tab, becomes its label."""
    has_no_comment = reader.owns_every_hash and reader.owns_every_hash(text)
    bare = unwrapped(text).partition("\t")[0] if has_no_comment else _puzzle_in_line(text)
    return reader.read(bare)._replace(label="".join(re.findall(r"(?:\s#|\t)\s*(.*)", text)[:1]))


def _results(number: int, items: Iterable[Item]) -> Iterator[Result]:
    """What a reader of several lines yields, each with its line.

    If the reader raises a fault, that is the last result, and the scanner carries on below.
    """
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
        # An error that has a line number already comes from `Lines`, and not from the reader. The
        # text itself cannot be read any further, so the scan ends.
        if error.line:
            raise
        yield number, error


def _is_shapeless(block: grid.Block) -> bool:
    return {label for row in block.rows for label in row} <= {FREE_LABEL, VOID_LABEL}


class Scanner:
    """Yields each puzzle, or the fault that spoils it, with its line number.

    `forced` is the format that the user has named, if any. No other format is then tried.
    """

    def __init__(self, lines: Lines, forced: Format | None) -> None:
        self._lines, self._forced = lines, forced
        self._may_be_grid = forced in (None, READ_FORMATS["grid"])
        #: Lines that are no puzzle in themselves: a title, a header, or a faulty grid.
        self._held: list[Line] = []
        #: Whether the last puzzle was in a format other than a grid. Those have no titles or
        #: footers, so even prose after one is reported.
        self._after_list_item = False
        self._guessers = [
            guess for name, guess in GUESSERS.items() if not forced or forced.name == name
        ]
        #: Whether a puzzle other than a shapeless grid has been read. From then on, a grid of dots
        #: and crosses is likelier to be a player's marks than a shapeless board.
        self._has_read_regions = False

    def __iter__(self) -> Iterator[Result]:
        while line := self._lines.peek():
            yield from self._read_undecorated(line) or self._read_at(line)
        yield from self._judge_held()

    def _read_undecorated(self, line: Line) -> list[Result]:
        """Read a one-line puzzle that is alone on its line, and has no held lines above it.

        For any other line the result is empty. `_read_at` could read these puzzles too, but this
        shortcut makes long lists fast.
        """
        text = line.text
        if self._held or self._forced or not _UNDECORATED.fullmatch(text):
            return []
        reader = _reader_of(one_line_format(text))
        if reader is None or self._may_be_first_row(reader):
            return []
        self._lines.take()
        self._after_list_item = self._has_read_regions = True
        return [_attempt(line.number, reader.read, text)]

    def _read_at(self, line: Line) -> Iterable[Result]:
        for attempt in (self._read_known_format, self._guess):
            if (results := attempt(line)) is not None:
                return results
        return self._hold_unread(line)

    def _read_known_format(self, line: Line) -> Iterable[Result] | None:
        """Read the format or the grid that begins at `line`. None if none does."""
        text, forced = line.text, self._forced
        reader = _reader_of(forced or one_line_format(text))
        may_be_row = self._may_be_grid and (reader is None or self._may_be_first_row(reader))
        if grid.is_comment(text):
            # A row can begin with "#", for a void or a black cell.
            block = (
                grid.block_at(self._lines) or self._sparse_block() if self._may_be_grid else None
            )
            return block and self._read_grid(line, block)
        if (spoilt := _SPOILT_CELL.search(text)) and _MANY_CELLS.search(text):
            message = f"a spreadsheet wrote {spoilt[0]} over a cell: type it again, as text"
            return [(self._lines.take().number, InputError(message, code="damaged"))]
        # Asking every format about each line of a long list would be slow. So a line that a
        # one-line format has claimed is offered to the sections only if it opens as JSON does.
        if (reader is None or text[0] in "[{") and (section := self._section()):
            return self._read_section(line.number, section.read(self._lines))
        if may_be_row and _begins_cell_list(self._lines):
            return self._refuse_cell_list(line)
        if may_be_row and (block := grid.block_at(self._lines) or self._sparse_block()):
            return self._read_grid(line, block)
        if not forced:
            # A line such as url="https://..." begins a program, which is left to the guessers.
            reader = None if _ASSIGNMENT.match(text) else reader or self._reader_if_no_grid(text)
        return self._read_list_item(line, reader) if reader else None

    def _reader_if_no_grid(self, text: str) -> OneLine | None:
        """The one-line reader for a line that begins no grid. None for a row of a faulty grid."""
        for reader in ONE_LINE_READERS:
            if reader.claims_if_no_grid and reader.claims_if_no_grid(_puzzle_in_line(text)):
                near = [*itertools.islice(self._lines.upcoming(), MAX_SIZE), *self._held]
                rows = [re.split(r", ?", _puzzle_in_line(line.text)) for line in near]
                return None if grid.are_rows_of_larger_grid(rows) else reader
        return None

    def _refuse_cell_list(self, first: Line) -> Iterator[Result]:
        """Take a list of cells, with the names of its regions, and report it once."""
        self._held = []
        while any(
            _CELL_LINE.fullmatch(x.text) for x in itertools.islice(self._lines.upcoming(), 3)
        ):
            self._lines.take()
        message = "this is a list of cells, one to a line, which is not read"
        yield first.number, InputError(f"{message}: write the regions as a grid", code="no_puzzle")

    def _guess(self, line: Line) -> Iterable[Result] | None:
        """Let the guessers read from `line` on. None if none of them does."""
        for guess in () if grid.is_comment(line.text) else self._guessers:
            if (items := guess(self._lines, self._held)) is not None:
                if guess is GUESSERS["source"]:  # The held lines are part of the source code.
                    self._held = []
                return self._read_section(line.number, items)
        return None

    def _hold_unread(self, line: Line) -> Iterator[Result]:
        """Hold a line that nothing reads, and report the held lines that cannot be a title."""
        is_comment = grid.is_comment(line.text)
        # A blank line ends a paragraph of held lines, which may have been meant as a grid.
        if line.after_gap and len(self._held) > 2 and not (is_comment or self._held[-1].after_gap):
            yield from self._report_held_grid()
        self._hold()
        if len(self._held) >= _MOST_HELD and not is_comment:
            yield from self._judge_held(strict=True)

    def _sparse_block(self) -> grid.Block | None:
        """The draft or the shapeless board that begins here, if one does.

        After a board with regions, a grid of dots and crosses is taken for a player's marks. It
        counts as a shapeless board only under a header of its own.
        """
        has_header = bool(self._held) and grid.is_header(self._held[-1].text)
        block = sparse_block_at(self._lines)
        return (
            None
            if block and self._has_read_regions and _is_shapeless(block) and not has_header
            else block
        )

    def _read_list_item(self, line: Line, reader: OneLine) -> Iterator[Result]:
        """Read a one-line puzzle, with any star count that the held line just above it gives."""
        stars, (likely, _) = grid.stated_stars(self._held[-1:]), grid.lone_number(self._held)
        if stars or likely:
            # `stars` comes from a line such as "2 stars", and `likely` from a bare digit under a
            # title. The lines that gave the count are dropped, so that they are not reported.
            self._held = self._held[: -2 if likely else -1]
        yield from self._judge_held()
        self._after_list_item = self._has_read_regions = True
        number, found = _attempt(line.number, _read_one_line, line.text, reader)
        if isinstance(found, InputError) and grid.begins_oversized_grid(self._lines):
            # The line is a row of a grid that is too large. All its rows are skipped, and
            # `check_size` raises the one fault that is reported for them.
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
        """Whether a line that `reader` claims may instead be the first row of a grid.

        It cannot be if it is the last line, or if a one-line format claims the next line too.
        """
        following = self._lines.peek(1) if reader.resembles_grid_row else None
        return following is not None and not one_line_format(following.text)

    def _hold(self) -> None:
        """Hold the next line. Comments are dropped when too many lines are held."""
        line = self._lines.take()
        if len(self._held) >= _MOST_HELD:
            self._held = [held for held in self._held if not grid.is_comment(held.text)]
        self._held.append(line)

    def _read_grid(self, first: Line, block: grid.Block) -> Iterator[Result]:
        """Read a grid, with the held lines as its heading and any marks that follow it."""
        yield from self._report_held_grid()
        above, self._held, self._after_list_item = self._held, [], False
        yield from self._report_strays(
            [line for line in above if _MANGLED_PUZZLE.search(line.text)]
        )
        while self._lines.take() != block.last:
            pass
        self._has_read_regions |= not _is_shapeless(block)
        number, found = _attempt(first.number, grid.read_block, block, above)
        # Another program's files give the star count under a shapeless board, as "star_rating=2".
        # A count without the word "rating" is left for the next puzzle.
        has_count_below = (
            _is_shapeless(block) and (below := self._lines.peek()) and grid.stated_stars([below])
        )
        stars = (
            grid.stated_stars([self._lines.take()])
            if has_count_below and "rating" in self._lines.head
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
        # `start` is 1 if a heading such as "Solution" stands between the grid and the marks.
        for start in (0, 1) if ahead and not grid.is_header(ahead[0].text) else ():
            if marks := marks_round_voids(ahead[start:], board):
                for _ in range(start + size):
                    self._lines.take()
                return [marks]
        start = int(len(ahead) > 1 and not grid.is_marks_row(ahead[0].text))
        rows = ahead[start : start + size]
        is_whole = len(rows) == size and all(grid.is_marks_row(line.text) for line in rows)
        if self._is_next_board(board, ahead, start):
            return []
        if is_whole and not grid.block_at(Lines.of(rows)):
            taken = [self._lines.take() for _ in range(start + size)][start:]
        elif len(ahead) > 1 and grid.is_answer_row(ahead[1].text):
            # The marks are incomplete. They are still taken, so that they are not reported.
            taken = [self._lines.take()][start:]
        else:
            return []
        while (line := self._lines.peek()) and grid.is_answer_row(line.text):
            taken.append(self._lines.take())
        return [marks_in(taken, size)]

    def _is_next_board(self, board: grid.Block, ahead: list[Line], start: int) -> bool:
        """Whether the lines after `board` are another board, although they look like its marks.

        A draft or a shapeless board can look so. `start` is 1 if `ahead` begins with a heading.
        """
        has_header = bool(ahead) and grid.is_header(ahead[0].text)
        for offset in range(start + 1):
            block = sparse_block_at(Lines.of(ahead[offset:]))
            if block and (has_header or not _is_shapeless(block)):
                return True
            if block and _is_shapeless(board) and not self._has_read_regions:
                return not is_position_on(board, block)
        return False

    def _read_section(self, number: int, items: Iterable[Item]) -> Iterator[Result]:
        yield from self._judge_held()
        self._after_list_item = self._has_read_regions = True
        yield from _results(number, items)

    def _report_held_grid(self) -> Iterator[Result]:
        """If the held lines look like a grid, say why they are not one, and drop them."""
        if self._may_be_grid and (fault := grid.fault_in(self._held)):
            self._held = []
            yield fault.line or 0, fault

    def _judge_held(self, *, strict: bool = False) -> Iterator[Result]:
        """Report what is wrong with the held lines, and drop them.

        Prose passes as a title or a footer, unless `strict` is set or the last puzzle was in a
        format other than a grid.
        """
        if self._held:
            yield from self._report_held_grid()
            held, self._held = self._held, []
            strict = strict or self._after_list_item
            yield from self._report_strays([x for x in held if strict or not _is_prose(x.text)])

    def _report_strays(self, lines: list[Line]) -> Iterator[Result]:
        for line in lines:
            if not grid.is_comment(line.text):
                kind = f"the {self._forced.name}" if self._forced else "any known"
                message = f"{line.text[:30]!r} is not a puzzle in {kind} format"
                yield (
                    line.number,
                    InputError(f"{message}: mend it, or put # in front", code="no_puzzle"),
                )
