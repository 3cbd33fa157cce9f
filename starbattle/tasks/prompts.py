"""Words a board as a prompt for a language model."""

from ..board.cells import cell_name
from ..board.grid import FREE_LABEL, VOID_LABEL, BoardLike, as_board, letter_rows
from ..language import catalogue_of
from ..language.messages import rules_of


def prompt(board: BoardLike) -> str:
    """The rules, the board and the form of the answer, as text for a model.

    Args:
        board: A board or a puzzle.

    Raises:
        InputError: It is neither.

    >>> print(prompt(sb.loads("4x1.AABBABBCABCCDDDD")).splitlines()[4])
    A A B B
    """
    plain = as_board(board)
    size, rows = plain.size, "\n".join(map(" ".join, letter_rows(plain)))
    rules = catalogue_of().text(rules_of(plain))
    key = "Each character is a cell, and cells with the same character form a region."
    if plain.shapeless:
        key = (
            f"Each character is a cell. One marked {FREE_LABEL} is open, and {VOID_LABEL} is black."
        )
    else:
        key += f" A cell marked {VOID_LABEL} is in no region and holds no star." * (
            VOID_LABEL in rows
        )
        key += f" Cells marked {FREE_LABEL} are free, and no region." * (FREE_LABEL in rows)
    if plain.given:
        key += (
            f" The given stars, which count among yours: {', '.join(map(cell_name, plain.given))}."
        )
    return (
        f"Solve this {size}x{size} Star Battle puzzle. {rules}\n\n{key}\n\n{rows}\n\n"
        "Name a cell by its row and column, counted from 1 at the top left: r2c3 is in row 2, "
        f"column 3. End your reply with all {size * plain.stars} stars, separated by commas, "
        "between <answer> and </answer>."
    )
