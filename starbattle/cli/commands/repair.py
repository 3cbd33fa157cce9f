"""`starbattle repair`: mends boards, and shows which cells moved."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from ..._support.arguments import whole_number
from ..._support.words import counted, printable
from ...board.cells import Cell, cell_name
from ...board.grid import REGION_LETTERS, Labelled, label_rows, labels_of, line_of
from ...construct.options import OPTIONS
from ...errors import BudgetError, InputError
from ...formats import dumps
from ...formats.reader import Entry
from ...formats.registry import format_of_path, written_format
from ...output.destination import Destination
from ...output.kinds import BOARDS
from ...puzzle import Puzzle
from ...render.terminal import Drawing, caption
from ...techniques.catalogue import DIFFICULTIES
from ..console import notice, show
from ..flags import parsed_options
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
    keep_opening: Annotated[
        bool, typer.Option("--keep-opening", help="Begin the solve on your own regions.")
    ] = False,
    symmetry: Annotated[str | None, typer.Option(help="Keep this symmetry of the board.")] = None,
    score: Annotated[str | None, typer.Option(help=OPTIONS["score"].help)] = None,
    region_size: Annotated[str | None, typer.Option(help=OPTIONS["region_size"].help)] = None,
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
    from ...faults import faults_of  # OR-Tools is slow to load.
    from ...repairs import offers

    whole_number("count", count, 1, _MOST_OFFERED)
    design: dict[str, Any] = {
        **parsed_options({"symmetry": symmetry, "score": score, "region_size": region_size})
    }
    layout, boards = chosen_format(format, output), Boards(source, stars, from_format, time_limit)
    file = Destination(output, BOARDS, force=force, inputs=[boards.file]) if output else None
    if output is not None and layout is None:
        layout = written_format(format_of_path(output) or "grid", output)
    with written_to(file, layout or written_format("line")) as write:
        for entry in boards:
            with carrying_on(entry):
                kept = [_parse_cell(text, entry.board.size) for text in keep or ()]
                puzzles, offered = (
                    offers(
                        entry.board,
                        count,
                        entry.deadline,
                        seed=seed,
                        difficulty=difficulty,
                        keep=kept,
                        keep_opening=keep_opening,
                        labels=entry.labels,
                        **design,
                    ),
                    [],
                )
                for puzzle in puzzles:
                    offered.append(puzzle.board)
                    before, after, moved = _compared(entry, puzzle)
                    faults = faults_of(puzzle.board, entry.deadline, after.labels)
                    splits = [fault.text for fault in faults if fault.kind == "split"]
                    summary = f"{entry.place}: {_summary(before, after, moved, splits)}"
                    if layout is None:
                        print(printable(summary))
                        _show_repair(before, after, moved, puzzle)
                    else:
                        write(puzzle if layout.holds_records else after, entry.record)
                        notice(f"{summary} (seed {puzzle.seed})")
                if len(offered) < count and entry.board not in offered:
                    raise BudgetError(
                        f"only {counted(len(offered), 'repair')} could be found: ask for fewer"
                    )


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


def _summary(before: Labelled, after: Labelled, moved: Sequence[Cell], splits: list[str]) -> str:
    old, new = label_rows(*before), label_rows(*after)
    moves = (f"{cell_name((r, c))} from {old[r][c]} to {new[r][c]}" for r, c in moved)
    if moved:
        done = f"moved {counted(len(moved), 'cell')}: {', '.join(moves)}"
    elif before.board != after.board:
        done = "drew the other regions"
    else:
        done = f"{'it has one solution' if splits else 'already a proper puzzle'}, so unchanged"
    return "; but ".join([done, *splits])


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
