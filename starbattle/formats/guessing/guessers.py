"""The guessers, in the order in which the scanner tries them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from ...errors import InputError
from ..reading.found import Data, Item
from ..reading.text import Line, Lines
from .cell_numbers import guess_cell_numbers
from .source import guess_in_source, guess_in_xml
from .table import guess_in_table
from .trees import NO_BOARD, Context, boards_in

#: A guesser is given the lines to come, and the unread lines just above them. It returns what it
#: finds, or None if the text is not of its kind, in which case it has taken no line.
Guesser: TypeAlias = Callable[[Lines, Sequence[Line]], Iterable[Item] | None]

GUESSERS: dict[str, Guesser] = {
    "source": guess_in_source,
    "xml": guess_in_xml,
    "table": guess_in_table,
    "cell numbers": guess_cell_numbers,
}


def guess_in_data(data: Data) -> Iterator[Item]:
    """The boards in parsed JSON, or one fault if it holds none."""
    items = boards_in(data.value, Context(expected=True))
    yield next(items, InputError(NO_BOARD, code="no_puzzle"))
    yield from items
