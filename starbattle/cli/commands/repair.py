"""`starbattle repair`: mends boards, and shows which cells moved."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from ..._support.arguments import whole_number
from ..._support.seeds import checked_seed
from ..._support.words import counted, printable
from ...board.cells import Cell, cell_name
from ...board.grid import REGION_LETTERS, Board, Labelled, label_rows, labels_of, line_of
from ...errors import InputError
from ...formats import dumps
from ...formats.reader import Entry
from ...formats.registry import format_of_path, written_format
from ...output.destination import Destination
from ...output.kinds import BOARDS
from ...puzzle import Puzzle
from ...render.terminal import Drawing, caption
from ...techniques.catalogue import DIFFICULTIES
from ..console import notice, show
from ..inputs import Boards, From, SeedText, Source, Stars, TimeLimit, carrying_on
from ..outputs import FORMAT_HELP, Force, Output, chosen_format, written_to

_MOST_OFFERED = 100


def _parse_cell(text: str, size: int) -> Cell:
    match = re.fullmatch(r"\s*r?([0-9]{1,3})\s*[c,]\s*([0-9]{1,3})\s*", text, re.I)
    if match is None or not all(1 <= int(number) <= size for number in match.groups()):
        raise InputError(
            f"--keep takes a cell from r1c1 to r{size}c{size}, not {text!r}", code="bad_cell"
        )
    return int(match[1]) - 1, int(match[2]) - 1


def repair(
    source: Source,
    difficulty: Annotated[
        str | None, typer.Option(help=f"One of {', '.join(DIFFICULTIES)}.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(help="A cell, such as r2c5, whose region must not change.")
    ] = None,
    count: Annotated[int, typer.Option(help="How many different repairs to offer.")] = 1,
    seed: SeedText = None,
    format: Annotated[str, typer.Option(help=FORMAT_HELP)] = "text",
    output: Output = None,
    force: Force = False,
    time_limit: TimeLimit = None,
    stars: Stars = None,
    from_format: From = None,
) -> None:
    """Move as few cells as it takes to make each board a proper puzzle."""
    whole_number("count", count, 1, _MOST_OFFERED)
    layout, boards = chosen_format(format, output), Boards(source, stars, from_format, time_limit)
    file = Destination(output, BOARDS, force=force, inputs=[boards.file]) if output else None
    if output is not None and layout is None:
        layout = written_format(format_of_path(output) or "grid", output)
    with written_to(file, layout or written_format("line")) as write:
        for entry in boards:
            with carrying_on(entry):
                for puzzle in _repairs(entry, count, seed, difficulty, keep or ()):
                    before, after, moved = _compared(entry, puzzle)
                    summary = f"{entry.place}: {_summary(before, after, moved)}"
                    if layout is None:
                        print(printable(summary))
                        _show_repair(before, after, moved, puzzle)
                    else:
                        write(puzzle if layout.holds_records else after, entry.record)
                        notice(f"{summary} (seed {puzzle.seed})")


def _repairs(
    entry: Entry, count: int, seed: str | None, difficulty: str | None, keep: Sequence[str]
) -> Iterator[Puzzle]:
    from ...repairs import repair_by  # OR-Tools is slow to load.

    kept, chosen, offered = (
        [_parse_cell(text, entry.board.size) for text in keep],
        checked_seed(seed),
        list[Board](),
    )
    while len(offered) < count and entry.board not in offered:
        puzzle = repair_by(entry.board, entry.deadline, chosen, difficulty, kept, offered)
        offered.append(puzzle.board)
        yield puzzle


def _compared(entry: Entry, puzzle: Puzzle) -> tuple[Labelled, Labelled, list[Cell]]:
    """The board before and after, in the setter's own labels, and the cells that moved."""
    from ...repairs import matching_regions, moved_cells

    labels, taken = entry.labels, {label.upper() for label in entry.labels}
    unused = (letter for letter in REGION_LETTERS if letter not in taken)
    kept = [
        next(unused) if n is None else labels[n]
        for n in matching_regions(entry.board, puzzle.board)
    ]
    return (
        Labelled(entry.board, labels),
        Labelled(puzzle.board, kept),
        moved_cells(entry.board, puzzle.board),
    )


def _summary(before: Labelled, after: Labelled, moved: Sequence[Cell]) -> str:
    old, new = label_rows(*before), label_rows(*after)
    moves = (f"{cell_name((r, c))} from {old[r][c]} to {new[r][c]}" for r, c in moved)
    if not moved:
        is_same = before.board == after.board
        return "already a proper puzzle, so unchanged" if is_same else "drew the other regions"
    return f"moved {counted(len(moved), 'cell')}: {', '.join(moves)}"


def _show_repair(before: Labelled, after: Labelled, moved: Sequence[Cell], puzzle: Puzzle) -> None:
    if moved:
        print("Before, with the moved cells in brackets:")
        show(Drawing(before, flagged=moved, labelled=True))
        print("After:")
    show(Drawing(after, flagged=moved, labelled=True))
    print(
        *caption(puzzle),
        f"Line: {line_of(after.board, labels_of(after, '[A-Za-z]') or REGION_LETTERS)}",
        sep="\n",
    )
    if after.labels and not labels_of(after, "[A-Za-z]"):
        print("Grid:", dumps(after, "grid"), sep="\n")
