"""Finds boards by their shape in nested lists and dicts, from JSON, XML or a program's text.

`boards_in` walks down the tree. At each value, the `_as_...` functions ask whether it is a board in
one layout, such as rows, one flat list or lists of cells. If it is none, the walk goes on inside
it. On the way down, a `Context` gathers what the enclosing dicts say, such as the star count.
"""

import contextlib
import itertools
import json
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...board.cells import checked_cells
from ...board.grid import FREE_LABEL, MAX_SIZE, VOID_LABEL, check_size, square_rows
from ...errors import InputError
from ..grid import LONGEST_ROW, are_rows_of_larger_grid, is_star_name, normalised
from ..pack_record import check_version, label_in, read_record
from ..reading.cell_lists import as_cell, cell_lists, only_list, rows_of_cells, whole
from ..reading.found import Found, Item, check_square
from ..reading.literals import plain_key
from ..reading.tokens import split_characters, tokenisers
from ..registry import ONE_LINE_READERS
from ..sparse_grid import shapeless_cells

SMALLEST = 4
NO_BOARD = 'expected a pack record, an array of rows, or {"regions": [rows]}'

_GRID_KEYS = ("regions", "colorregions", "grid", "rows", "board", "layout")
_LIST_KEYS = ("puzzles", "boards", "levels")
_LABEL_KEY = re.compile("region|colou?r|group|zone", re.I)
_ANSWER_KEY = re.compile("solution|answer|^steps$")
# A board of one of these sizes, written flat, is no longer than a row of a large board.
_SIZES_LIKE_A_ROW = range(SMALLEST, math.isqrt(MAX_SIZE) + 1)
_MOST_MARKS = 3  # A grid with no more labels than this is an answer or a position.


class Context(NamedTuple):
    """What the dicts that enclose a value say about it."""

    stars: Any = None
    label: str = ""
    #: Whether a board must stand here, so that anything else is a fault.
    expected: bool = False
    #: Whether a key's name can make a board expected. In a program, names are reused freely.
    trusts_keys: bool = True
    #: Whether the value stands among the rows of a grid, so that it is no whole board.
    is_row: bool = False


def boards_in(value: Any, context: Context) -> Iterator[Item]:
    try:
        if isinstance(value, dict):
            yield from _in_dict(value, context)
        elif isinstance(value, list):
            yield from _in_list(value, context)
        elif isinstance(value, str):
            yield from _in_string(value, context)
    except InputError as error:
        yield error


def among_rows(values: Sequence[Any], context: Context) -> Context:
    """`context`, with `is_row` set if `values` are rows of one grid and not separate boards."""
    rows = [
        [str(_label(cell)) for cell in each]
        if isinstance(each, list)
        else each.split(",")
        if "," in each
        else list(each)
        for each in values
        if isinstance(each, str | list) and len(each) < LONGEST_ROW
    ]
    by_width = ([row for row in rows if len(row) == size * size] for size in _SIZES_LIKE_A_ROW)
    # Names and other words can be as long as a row, but their neighbouring letters seldom repeat.
    blocks = (list(filter(_has_runs, block)) for block in by_width)
    return context._replace(is_row=any(map(are_rows_of_larger_grid, blocks)))


def _has_runs(labels: Sequence[str | None]) -> bool:
    """Whether at least a quarter of neighbouring cells share a label, as they do on a board."""
    return 4 * sum(first == second for first, second in itertools.pairwise(labels)) >= len(labels)


def _is_one_line(text: str, context: Context) -> bool:
    patterns = (each.start if context.expected else each.sure_start for each in ONE_LINE_READERS)
    return any(pattern and pattern.match(text) for pattern in patterns)


def star_counts_in(value: Any) -> set[int]:
    """Every number in a tree that is named as a star count."""
    pairs = (
        value.items()
        if isinstance(value, dict)
        else (("", each) for each in value)
        if isinstance(value, list)
        else ()
    )
    counts = set()
    for key, each in pairs:
        count = whole(each) if is_star_name(plain_key(key)) else None
        counts |= {count} if count else star_counts_in(each)
    return counts


def _in_string(text: str, context: Context) -> Iterator[Item]:
    if _is_one_line(text, context):
        yield f"{text}\t{context.label}" if context.label else text
    elif text.startswith('{"') and context.trusts_keys:  # JSON inside JSON.
        with contextlib.suppress(ValueError, RecursionError):
            yield from boards_in(json.loads(text), context)
    elif len(text) < LONGEST_ROW * MAX_SIZE:
        rows = re.split(r"\s*[\n|/]\s*", text.strip())
        cells = text.split(",") if "," in text else list(text)
        if (
            found := _as_shapeless(rows, context)
            or _as_grid(rows, context._replace(expected=False))
            or _as_flat(cells, context)
        ):
            yield found


def _declared_stars(key: str, value: Any, context: Context) -> Any:
    """The star count that a key and its value give. A bad "stars" is kept, to be reported later."""
    if key == "stars" and context.trusts_keys and not isinstance(value, list | dict):
        return whole(value) or value
    return (whole(value) or None) if is_star_name(key) else None


def _in_dict(value: dict[str, Any], context: Context) -> Iterator[Item]:
    if "format" in value and "puzzles" in value:
        check_version(value)
    elif "format" in value and ("board" in value or not isinstance(value["format"], str)):
        yield read_record(value)
        return
    pairs = [(plain_key(key).lower(), each) for key, each in value.items()]
    counts = [_declared_stars(key, each, context) for key, each in pairs]
    context = context._replace(
        stars=next((count for count in counts if count is not None), context.stars),
        label=label_in(dict(pairs)) or context.label,
        expected=False,
    )
    named = dict(pairs)
    if found := _as_black_cell_list(named, context) or _as_cell_lists(
        [each for _, each in pairs], context
    ):
        yield found
        return
    seen: list[Any] = []
    context = among_rows([each for key, each in pairs if not _ANSWER_KEY.search(key)], context)
    for (key, each), count in zip(pairs, counts, strict=True):
        if count is not None:
            context = context._replace(stars=count)
        elif not _ANSWER_KEY.search(key):
            is_named = context.trusts_keys and key in (*_GRID_KEYS, *_LIST_KEYS)
            items = list(boards_in(each, context._replace(expected=is_named)))
            # A task for a language model may keep a shapeless board under "question". That key may
            # also hold prose, so finding no board is not a fault.
            if key == "question" and not items:
                rows = each.strip().splitlines() if isinstance(each, str) else each
                asked = isinstance(rows, list) and _as_shapeless(
                    rows, context._replace(expected=True)
                )
                items = [asked._replace(is_guess=True)] if asked else []
            if key in _GRID_KEYS and _are_marks_beside_board(items, named, context):
                continue
            # An app may keep one grid twice, as numbers and as colours.
            if (shape := list(map(_comparable, items))) not in seen:
                seen.append(shape)
                yield from (_with_given(item, named.get("given")) for item in items)


def _are_marks_beside_board(items: list[Item], named: dict[str, Any], context: Context) -> bool:
    """Whether a grid of few labels is an answer or a position, with its board under another key."""

    def has_few_labels(found: Found) -> bool:
        return len({*itertools.chain(*found.rows)}) <= _MOST_MARKS

    if len(items) != 1 or not isinstance(marks := items[0], Found) or not has_few_labels(marks):
        return False
    others = (each for key, each in named.items() if not _ANSWER_KEY.search(key))
    return any(
        isinstance(item, Found) and len(item.rows) == len(marks.rows) and not has_few_labels(item)
        for each in others
        for item in itertools.islice(boards_in(each, context), 1)
    )


def _with_given(item: Item, given: Any) -> Item:
    cells = list(map(as_cell, given)) if isinstance(given, list) else []
    if isinstance(item, Found) and cells and None not in cells:
        return item._replace(given=list(filter(None, cells)))
    return item


def _comparable(item: Item) -> Any:
    """A form of an item that is equal for two boards which differ only in their labels."""
    if not isinstance(item, Found):
        return item
    order: dict[Any, int] = {}
    return item.stars, [order.setdefault(label, len(order)) for row in item.rows for label in row]


def _in_list(values: list[Any], context: Context) -> Iterator[Item]:
    texts = [each for each in values if isinstance(each, str)]
    if context.expected and texts == values and all(_is_one_line(text, context) for text in texts):
        yield from texts
    elif found := (
        _as_cell_lists(values, context)
        or _as_flat(values, context)
        or _as_shapeless(values, context)
        or _as_grid(values, context)
    ):
        yield found
    else:
        context = among_rows(values, context)
        boards_of_each = [list(boards_in(each, context)) for each in values]
        has_boards = any(boards_of_each)
        for each, items in zip(values, boards_of_each, strict=True):
            # In a list of boards, a value that is not a board is a fault.
            is_lacking = context.expected and has_boards and each is not None
            yield from items or [InputError(NO_BOARD, code="no_puzzle")] * is_lacking


def _found(rows: Any, context: Context) -> Found:
    return Found(rows, context.stars, label=context.label, is_guess=not context.expected)


def _as_black_cell_list(named: dict[str, Any], context: Context) -> Found | None:
    """A shapeless board, as its size and a list of its black cells."""
    size, blocked = whole(named.get("rows")), named.get("blocked_cells")
    if (
        not size
        or not isinstance(blocked, list)
        or any(key in named for key in ("regions", "grid"))
    ):
        return None
    check_square(whole(named.get("cols")) or size, size)
    check_size(size)
    black = checked_cells("blocked_cells", blocked, size)
    rows = [
        [VOID_LABEL if (r, c) in black else FREE_LABEL for c in range(size)] for r in range(size)
    ]
    return _found(rows, context)


def _as_shapeless(values: list[Any], context: Context) -> Found | None:
    """The shapeless board that the values are the rows of, if they are.

    It is looked for only where a board is expected, because an answer looks much the same.
    """
    size = len(values)
    rows = (
        [_row(value, size) or [] for value in values]
        if context.expected and SMALLEST <= size <= MAX_SIZE
        else [[]]
    )
    found = shapeless_cells(rows) if all(len(row) == size for row in rows) else None
    return found and _found(found[0], context)._replace(given=found[1])


def _as_cell_lists(values: list[Any], context: Context) -> Found | None:
    regions = cell_lists(values) if SMALLEST <= len(values) <= MAX_SIZE else None
    if regions is None or _as_grid(values, context._replace(expected=False)):
        return None
    return _found(rows_of_cells(regions), context)


def _label(cell: Any) -> str | None:
    """The region that a cell names, if it is a cell."""
    if isinstance(cell, dict):
        cell = next((each for key, each in cell.items() if _LABEL_KEY.search(key)), [])
    if isinstance(cell, list | dict):
        return None
    return VOID_LABEL if cell is None else str(cell)


def _as_flat(cells: list[Any], context: Context) -> Found | None:
    """The board that one list of n times n labels makes, row by row, if it makes one."""
    size = math.isqrt(len(cells))
    if size * size != len(cells) or not SMALLEST <= size <= MAX_SIZE:
        return None
    if all(isinstance(cell, dict) and as_cell(cell) for cell in cells):
        cells = sorted(cells, key=lambda cell: as_cell(cell) or ())
    labels = list(map(_label, cells))
    if None in labels or len(set(labels)) != size or not _has_runs(labels):
        return None
    if context.is_row and size in _SIZES_LIKE_A_ROW:
        return None
    return _found(square_rows(labels, size), context)


def _row(value: Any, size: int) -> list[str] | None:
    value = only_list(value)
    if isinstance(value, str) and len(value) <= LONGEST_ROW:
        splits = (split(value) for split in tokenisers(value))
        return next((labels for labels in splits if len(labels) == size), split_characters(value))
    labels = list(map(_label, value)) if isinstance(value, list) else [None]
    return None if None in labels else [str(label) for label in labels]


def _holds_grids(values: list[Any]) -> bool:
    """Whether what look like rows are whole boards, each a list of strings as long as itself."""
    lists = [item for item in values if isinstance(item, list)]
    all_square = all(isinstance(r, str) and len(r) == len(rows) > 1 for rows in lists for r in rows)
    is_varied = all_square and len({row for rows in lists for row in rows}) > len(values)
    return len(lists) == len(values) and is_varied


def _as_grid(values: list[Any], context: Context) -> Found | None:
    """The board that the values are the rows of, or None if they are something else.

    Rows that are nearly a board are returned too, so that the user is told what is wrong with them.
    """
    size, rows = len(values), []
    if not values or _holds_grids(values):
        return None
    for value in values:
        if context.expected and isinstance(value, str) and len(value) > LONGEST_ROW:
            raise InputError(f"a row is far too long for a board of {size} rows", code="too_large")
        row = _row(value, size)
        if row is None:
            return None
        rows.append(row)
    labels = len({label for row in rows for label in row})
    fitting = sum(abs(len(row) - size) <= 1 for row in rows)
    # These rows are unlike a board. They count as a faulty one only if a board has to stand here,
    # and there is none further down.
    if size < SMALLEST or not _MOST_MARKS < labels <= size + 2 or 2 * fitting <= size:
        if not context.expected or any(isinstance(value, dict) for value in values):
            return None
        if any(any(boards_in(each, context._replace(expected=False))) for each in values):
            return None
    check_size(size)
    return _found(normalised(rows), context)
