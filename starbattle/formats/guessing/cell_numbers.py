"""A line for each region, with the numbers of its cells in reading order."""

import itertools
import re
from collections.abc import Sequence

from ...board.grid import MAX_SIZE
from ..reading.cell_lists import rows_of_cells
from ..reading.found import Found, Item
from ..reading.text import Line, Lines
from .trees import SMALLEST

# An optional name such as "Region 3:", and then a list of numbers, perhaps in brackets.
_REGION = re.compile(
    r"(?:[^\W\d]{0,20} ?[0-9]{0,2} ?(?:\\t|[\t:=])|[^\W\d]\w{0,20} )?[\s\[({]*"
    r"((?:[0-9]{1,3}[,; ]*+)++)[\])},;]*"
)


def guess_cell_numbers(lines: Lines, above: Sequence[Line]) -> list[Item] | None:
    regions: list[list[int]] = []
    for line in itertools.islice(lines.upcoming(), MAX_SIZE):
        if not (match := _REGION.fullmatch(line.text)):
            break
        regions.append(list(map(int, re.findall("[0-9]+", match[1]))))
        size, numbers = len(regions), sorted(itertools.chain(*regions))
        first = min(numbers[0], 1)
        if size >= SMALLEST and numbers == list(range(first, first + size * size)):
            for _ in regions:
                lines.take()
            cells = [[divmod(number - first, size) for number in region] for region in regions]
            return [Found(rows_of_cells(cells), is_guess=True)]
    return None
