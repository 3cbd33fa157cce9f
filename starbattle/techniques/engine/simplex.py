"""The simplex method, which `sums` uses to ask whether a variable can be raised to 1.

Numbers are fixed-point: the integer ONE stands for 1. So every platform gets the same answer. The
arithmetic rounds, though, so whoever uses an answer must check it.

The constraints are `row . variables <= limit` and `variables >= 0`. No limit is negative, so the
method can begin with every variable at 0. Each column of the table stands for a variable or a slack
that is now at 0, and each row for one whose value is the row's last entry. A pivot makes a row and
a column change places.
"""

from typing import Annotated

from ..._support.jit import Ints, Struct, entry, kernel
from .state import CELLS, NOTHING, UNITS

USES_VECTORS = True  # Asks _support/jit to compile this file with vector instructions.

FRACTION_BITS = 24
ONE = 1 << FRACTION_BITS
NEGLIGIBLE = ONE >> 12  # Comparisons ignore a difference this small.
NOISE = ONE >> 17  # An entry this small is a rounding error, and is taken as 0.
SMALLEST_PIVOT = ONE >> 6  # Dividing by less would magnify rounding errors too much.
LARGEST_PRODUCT = 1 << 62
HALF_WORD = 32
SMALL = 1 << HALF_WORD - 1  # Vector instructions multiply numbers below this in one step.

MOST_CONSTRAINTS = 2 * UNITS + CELLS + 1
MOST_VARIABLES = 301
PIVOTS_PER_CONSTRAINT = 4
# The variable reached ONE; it cannot reach ONE; the pivots ran out or the numbers grew too large.
REACHED, FALLS_SHORT, GAVE_UP = range(3)


class Tableau(Struct):
    constraints: int
    variables: int
    #: Row after row, each ending in its limit.
    entries: Annotated[Ints, MOST_CONSTRAINTS * (MOST_VARIABLES + 1)]
    #: What each row and column stands for: a variable, or after those a constraint's slack.
    row_name: Annotated[Ints, MOST_CONSTRAINTS]
    column_name: Annotated[Ints, MOST_VARIABLES]
    #: The variable or slack that must stay at 0, by its number in `column_name`, or NOTHING.
    pinned: int
    #: Whether each variable has been seen at ONE.
    has_reached: Annotated[Ints, MOST_VARIABLES]
    #: When a variable falls short, each constraint's dual value: its share in the proof.
    shares: Annotated[Ints, MOST_CONSTRAINTS]
    #: The columns in which the pivot's row is not 0.
    nonzero_columns: Annotated[Ints, MOST_VARIABLES + 1]
    nonzero_count: int
    #: Roughly the sum of the magnitudes in each column, by which `entering_column` scales its rate.
    lengths: Annotated[Ints, MOST_VARIABLES + 1]
    #: Those sums as a pivot adds them up. Only the nonzero columns are then copied to `lengths`.
    new_lengths: Annotated[Ints, MOST_VARIABLES + 1]
    #: Roughly how many entries have been updated.
    work: int


@kernel
def row_start(table: Tableau, row: int) -> int:
    return row * (table.variables + 1)


@kernel
def entering_column(table: Tableau, row: int) -> int:
    """The column that raises a row's value most steeply, for the distance moved."""
    best, steepest = NOTHING, 0
    for column in range(table.variables):
        rate = table.entries[row_start(table, row) + column]
        if rate < -NEGLIGIBLE and table.column_name[column] != table.pinned:
            slope = (-rate << FRACTION_BITS) // (ONE + table.lengths[column])
            if slope >= steepest:
                best, steepest = column, slope
    return best


@kernel
def leaving_row(table: Tableau, column: int) -> int:
    """The row that reaches 0 first as a column rises.

    Among near ties, the row with the largest rate wins, because dividing by it rounds least.
    """
    best, best_limit, best_rate = NOTHING, 1, 0
    for row in range(table.constraints):
        rate = table.entries[row_start(table, row) + column] >> 4
        limit = max(table.entries[row_start(table, row) + table.variables], 0) + NEGLIGIBLE >> 4
        if rate > SMALLEST_PIVOT >> 4 and limit * best_rate < best_limit * rate:
            best, best_limit, best_rate = row, limit, rate
    return best


@kernel
def divide_pivot_row(table: Tableau, start: int, column: int) -> int:
    """Divide a row by its entry in `column`, and list its nonzero columns.

    Returns the largest magnitude in the row, by which the caller guards against overflow.
    """
    divisor, largest = table.entries[start + column], 1
    table.entries[start + column], table.nonzero_count = ONE, 0
    for index in range(table.variables + 1):
        value = table.entries[start + index]
        if abs(value) > NOISE:
            value = (min(max(value, -ONE << 13), ONE << 13) << FRACTION_BITS) // divisor
            table.nonzero_columns[table.nonzero_count] = index
            table.nonzero_count += 1
        else:
            value = 0
        table.new_lengths[index] = 0
        table.entries[start + index], largest = value, max(largest, abs(value))
    return largest


@kernel
def subtract_row(table: Tableau, start: int, source: int, times: int) -> None:
    """Subtract `times` the pivot's row, which begins at `source`, from the row at `start`."""
    for place in range(table.nonzero_count):
        index = table.nonzero_columns[place]
        product = times * table.entries[source + index]
        table.entries[start + index] -= product + ONE // 2 >> FRACTION_BITS
        table.new_lengths[index] += abs(table.entries[start + index])


@kernel
def subtract_small_row(table: Tableau, start: int, source: int, times: int) -> None:
    """A faster `subtract_row`, for when `times` and the pivot's row are all below SMALL.

    The shifts change no value. They show the compiler that the factors fit in 32 bits, so that it
    can use vector instructions.
    """
    row, pivot_row, lengths = table.entries[start:], table.entries[source:], table.new_lengths
    factor = times << HALF_WORD >> HALF_WORD
    for index in range(table.variables + 1):
        product = factor * (pivot_row[index] << HALF_WORD >> HALF_WORD)
        value = row[index] - (product + ONE // 2 >> FRACTION_BITS)
        row[index] = value
        lengths[index] += abs(value)


@kernel
def pivot(table: Tableau, row: int, column: int) -> bool:
    """Swap a row's name for a column's. False if the numbers have grown too large."""
    source = row_start(table, row)
    largest = divide_pivot_row(table, source, column)
    most_times, is_dense = LARGEST_PRODUCT // largest, 4 * table.nonzero_count > table.variables
    table.row_name[row], table.column_name[column] = table.column_name[column], table.row_name[row]
    for other in range(table.constraints):
        start = row_start(table, other)
        times = table.entries[start + column]
        if abs(times) > most_times:
            return False
        if other != row:
            table.entries[start + column] = 0
            table.work += 4 + (table.nonzero_count if abs(times) > NOISE else 0)
            if NOISE < abs(times) < SMALL and largest < SMALL and is_dense:
                subtract_small_row(table, start, source, times)
            elif abs(times) > NOISE:
                subtract_row(table, start, source, times)
    for place in range(table.nonzero_count):
        table.lengths[table.nonzero_columns[place]] = table.new_lengths[
            table.nonzero_columns[place]
        ]
    return True


@kernel
def note_values(table: Tableau, variable: int) -> int:
    """Update `has_reached` for all variables. Returns the row of `variable`, or NOTHING."""
    found = NOTHING
    for row in range(table.constraints):
        name = table.row_name[row]
        if name < table.variables:
            table.has_reached[name] |= (
                table.entries[row_start(table, row) + table.variables] >= ONE - NEGLIGIBLE
            )
            found = row if name == variable else found
    return found


@kernel
def column_of(table: Tableau, variable: int) -> int:
    column = 0
    while table.column_name[column] != variable:
        column += 1
    return column


@kernel
def read_shares(table: Tableau, row: int) -> None:
    """Copy each constraint's dual value from the row of a variable that can rise no further."""
    for constraint in range(table.constraints):
        table.shares[constraint] = 0
    for column in range(table.variables):
        if table.column_name[column] >= table.variables:
            table.shares[table.column_name[column] - table.variables] = table.entries[
                row_start(table, row) + column
            ]


@entry
def raise_to_one(table: Tableau, variable: int) -> int:
    """Pivot on from where the table stands, until a variable is at ONE or can rise no further."""
    for _ in range(PIVOTS_PER_CONSTRAINT * table.constraints):
        own = note_values(table, variable)
        if table.has_reached[variable]:
            return REACHED
        column = column_of(table, variable) if own == NOTHING else entering_column(table, own)
        if column == NOTHING:
            read_shares(table, own)
            return FALLS_SHORT
        row = leaving_row(table, column)
        if row == NOTHING or not pivot(table, row, column):
            break
    return GAVE_UP
