"""Plain grids, as people type them and as spreadsheets and Janko's puzzle site save them.

    4 1
    A A B B
    A B B C
    A B C C
    D D D D

No opening marks a grid, and people separate cells in many ways. So `block_at` tries each way of
splitting a row, and accepts one that gives n rows of n cells with n different labels. `read_block`
then looks in the lines above for a title, a size and a star count. Where no way works, `fault_in`
finds the likeliest reason.
"""

import itertools
import math
import re
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ..board import Board
from ..board.cells import Cell, touching
from ..board.grid import (
    FREE,
    FREE_LABEL,
    GIVEN_MARK,
    MAX_SIZE,
    REGION_LETTERS,
    VOID_LABEL,
    BoardLike,
    as_board,
    has_free_cells,
    label_rows,
    labels_of,
    region_count,
)
from ..errors import InputError
from .reading.found import Found, Marks, cells_with, check_square
from .reading.text import Line, Lines
from .reading.tokens import Tokeniser, tokenisers

_VOIDS = {"@", "#", "-1"}
_SMALLEST = 2
# The smallest size that is read for a grid with free cells.
SMALLEST_SPARSE = 4
# A line with this many characters is never taken for a row.
LONGEST_ROW = 40 * MAX_SIZE
SPREADSHEET_ERROR = r"(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|ERROR!|SPILL!)"
_COMMENT = re.compile(rf"""["']?(?:#(?!{SPREADSHEET_ERROR})|//|sep=.$|```)""")
# A row may begin with a void cell or a hex colour, which look like comments.
_HASH_ROW = re.compile(r"""(?:[#@0-9]+\s+){3,}[#@0-9]+$|["']?#[0-9a-fA-F]{6}["']?[\s,;|]+["']?#""")
_RULED_LINE = re.compile(r"[|: ]*-{3}[-|: ]*$")
_STAR_NAME = (
    r"(?:(?:n|num|number)[ _]?(?:of[ _]?)?)?stars?[ _]?(?:count|num|rating|per[ _]?[a-z]+)?"
)
# A line that states the star count, such as "stars: 2" or "2 stars".
_STARS = re.compile(
    rf"\W*+(?:{_STAR_NAME}\W++([0-9]{{1,2}})|([0-9]{{1,2}})[ -]?(?:stars?|★))\W*$", re.I
)
# A line after which a lone number is the number of the puzzle, and not its star count.
_SERIAL = re.compile(r"(?:[0-9]+|puzzle|level|no|number|id)\W*", re.I)
# A header of one to three numbers: the size once or twice, and then the star count.
_NUMBERS = re.compile(r"[0-9]{1,4}(?:[\s,;x]+[0-9]{1,4}){0,2}[\s,;]*")
# A whole number as a spreadsheet may write it: 7, 07, 7.0 or 7E+00.
_NUMBER = re.compile(r"[0-9]{1,15}(?:[.,]0+|(?:[.,][0-9]+)?E[+-][0-9]{2})?", re.I)
_ANSWER_ROW = re.compile(r"(?=.*[-._·])[-._·xX*+QqoO★♛\s,;]{4,}")


class Block(NamedTuple):
    """A grid of the right shape, and the lines that it takes up."""

    rows: list[list[str]]
    #: The grid's last line, up to which the scanner takes lines.
    last: Line
    #: The way of splitting a row into cells that gave this grid.
    split: Tokeniser
    given: Sequence[Cell] = ()
    marks: Sequence[Marks] = ()
    note: str = ""
    #: For a grid that is mostly dots or dashes, the labels as they were written.
    symbols: frozenset[str] = frozenset()


def is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text) or _RULED_LINE.match(text)) and not _HASH_ROW.match(text)


def is_star_name(name: str) -> bool:
    """Whether a key or a column's heading names the star count.

    The files of the LEGUP puzzle program call it `puzzle_num`.
    """
    return bool(re.fullmatch(f"{_STAR_NAME}|puzzle_num", name, re.I))


def is_answer_row(text: str) -> bool:
    """Whether a line has only marks and blanks, such as "..*..x", with at least one blank."""
    return len(text) < LONGEST_ROW and bool(_ANSWER_ROW.fullmatch(text))


def is_marks_row(text: str) -> bool:
    """Like `is_answer_row`, but a row that is full of marks counts too."""
    return is_answer_row(f"{text}.") and len(text) >= SMALLEST_SPARSE


def is_header(text: str) -> bool:
    """Whether a line is two numbers: a size and a star count.

    A line of three numbers does not count, because Janko's files put one above an answer as well.
    """
    return bool(_NUMBERS.fullmatch(text)) and len(re.findall("[0-9]+", text)) == 2


def is_binary_answer(lines: Iterable[Line], size: int) -> bool:
    """Whether the next lines are a grid of 0 and 1, with as many stars in each row."""
    rows = [re.sub(r"[\s,;]", "", line.text) for line in itertools.islice(lines, size)]
    shapes = {(len(row), row.count("1"), row.strip("01")) for row in rows}
    return len(rows) == size > 2 and shapes == {(size, rows[0].count("1"), "")}


def _plain_label(label: str) -> str:
    """One spelling for all the ways to write a void, a free cell or the same number."""
    if label in _VOIDS:
        return VOID_LABEL
    if label == str(FREE):
        return FREE_LABEL
    is_number = _NUMBER.fullmatch(label)
    return f"{float(label.replace(',', '.')):.15g}" if is_number else label


def _region_count(rows: Iterable[Sequence[str]]) -> int:
    return len({label for row in rows for label in row} - {VOID_LABEL})


def normalised(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """The rows, with one spelling for each region.

    "a" and "A" may be one region or two, and "7x" may be a cell of region 7 that a player has
    crossed. So three readings are tried: ignoring case, exact, and ignoring such marks too. The
    first that gives as many regions as rows is taken.
    """
    exact = [[_plain_label(label) for label in row] for row in rows]
    folded = [[label.casefold() for label in row] for row in exact]
    unmarked = [[re.sub(r"^([0-9]+)[xs]$", r"\1", label) for label in row] for row in folded]
    classes = next((g for g in (folded, exact, unmarked) if _region_count(g) == len(rows)), folded)
    spelling: dict[str, str] = {}  # Each region keeps its label as it was first written.
    return [list(map(spelling.setdefault, *pair)) for pair in zip(classes, exact, strict=True)]


def _is_numbering(labels: Sequence[str]) -> bool:
    """Whether labels run 1, 2, 3 or 0, 1, 2 or A, B, C, like a spreadsheet's headings."""
    size = len(labels)
    runs = (map(str, range(size)), map(str, range(1, size + 1)), map(chr, range(97, 97 + size)))
    return any([label.casefold() for label in labels] == list(run) for run in runs)


def _may_begin_with_void(text: str, split: Tokeniser, width: int) -> bool:
    """Whether a line that looks like a comment may be a row whose first cell is the void "#"."""
    labels = split(text) if len(text) < LONGEST_ROW else []
    return (
        len(labels) == width
        and labels[0] == "#"
        and len(set(labels)) > 1
        and all(map(str.strip, labels))
        and not (width > SMALLEST_SPARSE and _is_numbering(labels[1:]))
    )


_Run: TypeAlias = list[tuple[Line, list[str]]]


def _runs(lines: Lines, split: Tokeniser, width: int) -> Iterator[_Run]:
    """The next rows, first with lines that begin with "#" as rows, then with them as comments."""
    yield (run := _rows_of_width(lines.upcoming(), split, width, with_voids=True))
    if not is_comment(lines.head) and any(is_comment(line.text) for line, _ in run):
        yield _rows_of_width(lines.upcoming(), split, width, with_voids=False)


def _rows_of_width(
    lines: Iterator[Line], split: Tokeniser, width: int, *, with_voids: bool
) -> _Run:
    """The next lines that have `width` cells. Two grids of them show where the first ends."""
    run: _Run = []
    for line in itertools.islice(lines, 4 * MAX_SIZE):
        if is_comment(line.text) and not (
            with_voids and _may_begin_with_void(line.text, split, width)
        ):
            continue
        labels = split(line.text) if len(line.text) < LONGEST_ROW else []
        if len(labels) != width or is_answer_row(line.text) or len(run) == 2 * width:
            break
        run.append((line, labels))
    return run


def _ends_cleanly(run: _Run, height: int) -> bool:
    """Whether the first `height` lines are a whole grid, and not part of one or parts of two."""
    if len(run) <= height:
        return len(run) == height
    # More rows follow. Either a blank line parts them from the grid, or they are enough for a
    # second grid, are all spaced alike, and have about as few labels as a grid has.
    gaps = [line.after_gap for line, _ in run]
    if not any(gaps[1:height]) and gaps[height]:
        return True
    second = [labels[-height:] for _, labels in run[height : 2 * height]]
    return (
        len(second) == height >= SMALLEST_SPARSE
        and len(set(gaps[1 : 2 * height])) == 1
        and _region_count(normalised(without_given(second)[0])) <= height + 1
    )


def block_at(lines: Lines) -> Block | None:
    """The grid that begins on the next line, if a well-formed one does."""
    first = lines.peek()
    if first is None or len(first.text) >= LONGEST_ROW:
        return None
    for split in tokenisers(first.text):
        width = len(split(first.text))
        if not _SMALLEST <= width <= MAX_SIZE + 1:
            continue
        if is_comment(first.text) and not _may_begin_with_void(first.text, split, width):
            continue
        # A spreadsheet may number the rows in its first column.
        for run, numbered in itertools.product(_runs(lines, split, width), (False, True)):
            size = width - numbered
            if size < _SMALLEST or not _ends_cleanly(run, size):
                continue
            if numbered and not _is_numbering([labels[0] for _, labels in run[:size]]):
                continue
            labels = [labels[numbered:] for _, labels in run[:size]]
            for bare, given in _given_star_readings(labels):
                rows = normalised(bare)
                if _region_count(rows) == size and all(all(row) for row in rows):
                    return Block(
                        rows, run[size - 1][0], split, given, [_suffix_marks(labels, rows)]
                    )
    return None


def begins_oversized_grid(lines: Lines) -> bool:
    """Whether the next lines are the comma-separated rows of a grid that is too large to read.

    Rows that long look like one-line puzzles. But such a puzzle may have a "*" after its star
    count, and has as many different labels as the square root of its length.
    """
    width = lines.head.count(",") + 1
    if width <= MAX_SIZE:
        return False
    rows = (line.text.split(",") for line in itertools.islice(lines.upcoming(), MAX_SIZE + 1))
    grid_rows = itertools.takewhile(
        lambda row: len(row) == width and "*" not in row[0] and len(set(row)) ** 2 != width, rows
    )
    return len(list(grid_rows)) > MAX_SIZE


def are_rows_of_larger_grid(rows: Sequence[Sequence[str]]) -> bool:
    """Whether some lists of labels are rows of one grid, and not each a whole small board.

    A row of 16 or 25 cells is as long as a 4x4 or a 5x5, and by chance may have 4 or 5 labels.
    The lists are taken as rows if one of them has a different number of labels, and together they
    have more labels than one small board would.
    """
    width = len(rows[0]) if rows else 0
    size, labels = math.isqrt(width), [set(row) - _VOIDS for row in rows if len(row) == width]
    return (
        width <= MAX_SIZE
        and any(len(each) != size for each in labels)
        and len(set().union(*labels)) > size + (len(labels) > 2)
    )


def _given_star_readings(labels: list[list[str]]) -> Iterator[tuple[list[list[str]], list[Cell]]]:
    """Each way to read the labels, with its given stars, likeliest first.

    A * after a label marks a given star. If two such stars would touch, or that reading makes no
    board, the * is taken as part of the label.
    """
    bare, given = without_given(labels)
    are_apart = not any(touching(*pair) for pair in itertools.combinations(given, 2))
    if given and are_apart:
        yield bare, given
    if not (given and are_apart and any(FREE_LABEL in row for row in bare)):
        yield labels, []


def without_given(rows: Sequence[Sequence[str]]) -> tuple[list[list[str]], list[Cell]]:
    """The labels without any * for a given star, and the cells that had a *."""
    bare = [[label.removesuffix(GIVEN_MARK) or label for label in row] for row in rows]
    return bare, cells_with(
        (map(str.__ne__, *pair) for pair in zip(rows, bare, strict=True)), [True]
    )


def _suffix_marks(labels: Sequence[Sequence[str]], rows: Sequence[Sequence[str]]) -> Marks:
    """The star in a label such as 7s and the dot in 7x, unless such labels name regions."""
    if _region_count([[label.casefold() for label in row] for row in labels]) <= len(rows):
        return Marks()
    # Every region number becomes 7, so that two labels stand for all the marks.
    ends = [[re.sub(r"^[0-9]+(?=[xs]$)", "7", label.casefold()) for label in row] for row in labels]
    return Marks(cells_with(ends, ["7s"]), cells_with(ends, ["7x"]))


def _looks_like_row(line: Line, block: Block) -> bool:
    """Whether a line above a grid is one of its rows, and so no title."""
    labels = [_plain_label(label).casefold() for label in block.split(line.text)]
    if abs(len(labels) - len(block.rows)) > 1 or _is_numbering(labels) or line.text[0] == "#":
        return False
    known = {label.casefold() for row in block.rows for label in row}
    shared = sum(label in known for label in labels)
    has_run = any(first == second for first, second in itertools.pairwise(labels))
    return shared == len(labels) or (has_run and 2 * shared >= len(labels))


def stated_stars(above: Sequence[Line]) -> int | None:
    """The star count that the last of the lines to state one gives, as in "2 stars"."""
    counts = [int(match[1] or match[2]) for line in above if (match := _STARS.match(line.text))]
    return counts[-1] if counts else None


def lone_number(above: Sequence[Line]) -> tuple[int | None, int | None]:
    """A digit that stands alone just above a puzzle, as (likely stars, possible stars).

    Under a title, the digit is likely to be the star count. Otherwise it may as well be the number
    of the puzzle. At most one of the pair is set.
    """
    digit = re.fullmatch(r"0?([1-9])(?:[.,]0+)?", above[-1].text.strip(',;"')) if above else None
    if digit is None:
        return None, None
    is_under_title = len(above) > 1 and not _SERIAL.fullmatch(above[-2].text)
    return (int(digit[1]), None) if is_under_title else (None, int(digit[1]))


def read_block(block: Block, above: Sequence[Line]) -> Found:
    """The board in a block, with the star count from the lines above it."""
    size, stars = len(block.rows), stated_stars(above)
    numbers: list[int] = []
    for line in above:
        if _STARS.match(line.text):
            continue
        if _NUMBERS.fullmatch(line.text) and not (line.text.isdigit() and len(line.text) == size):
            numbers += map(int, re.findall("[0-9]+", line.text))
        elif not is_comment(line.text) and _looks_like_row(line, block):
            shape = f"{size} wide and {size + len(above) - above.index(line)} high"
            raise InputError(
                f"the board must be square, but is {shape}: is a column missing?",
                code="not_square",
                line=line.number,
            )
    if len(numbers) in (2, 3):  # One number alone is left to `lone_number`.
        if numbers[0] != size:
            raise InputError(
                f"the header says size {numbers[0]}, but the grid is {size}x{size}",
                code="not_square",
            )
        if len(numbers) == 3:
            check_square(numbers[1], size)
        if numbers != [size, size]:
            stars = numbers[-1]
    titles = (
        line.text
        for line in above
        if not _STARS.match(line.text) and re.search(r"[^\W\d]{2}", line.text)
    )
    label = next(titles, "").strip('#/ ,;"\t')
    likely, possible = lone_number(above)
    return Found(
        block.rows,
        stars,
        None,
        label,
        likely,
        possible,
        block.note,
        given=block.given,
        marks=block.marks,
    )


def _without_row_numbers(run: _Run) -> _Run:
    """The rows without a spreadsheet's row numbers and column headings. Empty if it has none."""
    body = run[1:] if _is_numbering(run[0][1]) else run
    numbers = [label for _, row in body for label in row[:1]]
    cells = {label for _, row in body for label in row[1:]}
    # A first column that shares labels with the other cells may be part of the board.
    are_numbered = "1" in numbers and _is_numbering(numbers) and cells.isdisjoint(numbers)
    return [(line, row[1:]) for line, row in body] if are_numbered else []


def fault_in(lines: Sequence[Line]) -> InputError | None:
    """Why some lines that look like a grid are not one. None if they do not look like a grid."""
    plain = [line for line in lines if len(line.text) < LONGEST_ROW and not is_comment(line.text)]
    ways = tokenisers(plain[len(plain) // 2].text) if plain else []
    if not ways:
        return None
    cells = statistics.mode(len(ways[0](line.text)) for line in plain)
    lines = [x for x in lines if x in plain or _may_begin_with_void(x.text, ways[0], cells)]
    split = [(line, ways[0](line.text)) for line in lines]
    # A row of a grid repeats some label, which the words of a title seldom do.
    widths = Counter(len(row) for _, row in split if len(set(row)) < len(row))
    width, alike = widths.most_common(1)[0] if widths else (0, 0)
    if alike < 2:
        return None
    start = next(n for n, (_, row) in enumerate(split) if len(row) == width)
    if start and len(split) - start == width - 1:
        start -= 1  # The first row is the ragged one.
    split = split[start:]
    if unnumbered := _without_row_numbers(split):
        split, width = unnumbered, width - 1
    if len(split) == width + 1 and all(len(row) == width for _, row in split):
        message = f"the board must be square, but is {width} wide and {len(split)} high"
        return InputError(
            f"{message}: is a column missing?", code="not_square", line=split[0][0].number
        )
    for number, (line, row) in enumerate(split[:width], 1):
        if len(row) != width:
            message = f"ragged rows: row {number} has {len(row)} cells, others have {width}"
            return InputError(message, code="not_square", line=line.number)
        if not all(row):
            return InputError(
                f"row {number} has an empty cell: write @ for a void",
                code="bad_cell",
                line=line.number,
            )
    try:
        # These lines were not accepted as a draft, so "-" is counted as a region. Making the board
        # then raises the error that says what is wrong.
        rows = normalised([row for _, row in split if len(row) == width])
        Board([["free" if label == FREE_LABEL else label for label in row] for row in rows], 1)
    except InputError as error:
        return error.on_line(split[0][0].number)
    return InputError(
        "it is not clear where this grid ends: remove its blank lines",
        code="damaged",
        line=lines[0].number,
    )


def write_grid(source: BoardLike, separator: str = "") -> str:
    board = as_board(source)
    if board.size < _SMALLEST:
        raise InputError(
            "one cell cannot be told from a title in the grid format: use line", code="cannot_hold"
        )
    if has_free_cells(board) and (
        board.size < SMALLEST_SPARSE or region_count(board) == board.size
    ):
        raise InputError(
            "here the grid format could not tell free cells from a slip: use line",
            code="cannot_hold",
        )
    # The header "4 4" would be read as a height and a width, so "4 4 4" is written for four stars.
    sizes = [board.size] * (2 if board.stars == board.size else 1)
    # The regions keep their labels, unless one could pass for a spreadsheet formula or holds a
    # control code. Letters are then used.
    labels = (
        labels_of(source, r"(?:\w|#(?=\w{6})|[^\x00-\xff])[\w \u200d\U0001f000-\U0001ffff]*")
        or REGION_LETTERS
    )
    if not separator:
        separator = "," if max(map(len, labels), default=1) > 1 else " " if board.given else ""
    cells = label_rows(board, labels)
    for row, column in board.given:
        cells[row][column] += GIVEN_MARK
    rows = map(separator.join, cells)
    return "\n".join([" ".join(map(str, [*sizes, board.stars])), *rows])
