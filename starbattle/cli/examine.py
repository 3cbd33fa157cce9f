"""The commands that look into boards: check, rate and solve."""

import dataclasses
import json
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from .._support.arguments import whole_number
from .._support.files import write_whole
from .._support.words import counted, printable
from ..board import Board
from ..board.cells import Cell, cell_name
from ..board.grid import line_of
from ..board.rules import rule_text
from ..board.units import split_regions
from ..errors import InputError
from ..explanation.names import NOTATION
from ..explanation.solve import Passage, explain_by, passages
from ..formats.pack_record import rating_fields
from ..formats.reading.reader import Entry
from ..pack.audit import RATING, FirstLines, reviewing
from ..render.terminal import Drawing
from ..render.walkthrough import Solve, walkthrough_html
from .console import (
    NEGATIVE,
    discard_output,
    fail,
    has_failed,
    is_closed_pipe,
    note_status,
    show,
)
from .inputs import Boards, From, Json, Source, Stars, TimeLimit, Workers, carrying_on
from .outputs import Force, check_kind

if TYPE_CHECKING:
    from ..model import Proof, SolutionCount


_USUAL_CAP = 1000
_WIDTH = 96
_VERDICTS = {
    "unique": "unique (exactly one solution)",
    "multiple": "multiple solutions",
    "none": "none (the board has no solution)",
    "unknown": "unknown (the time limit ran out)",
}


class CheckCommand(TyperCommand):
    """Lets --count stand without a number."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--count" in args:
            after = args.index("--count") + 1
            if not "".join(args[after : after + 1]).lstrip("-").isdigit():
                args = [*args[:after], str(_USUAL_CAP), *args[after:]]
        return super().parse_args(ctx, args)


def _print_json(entry: Entry, fields: dict[str, Any]) -> None:
    print(json.dumps({"line": entry.line, "board": line_of(entry.board), **fields}))


def _show_rivals(board: Board, proof: "Proof") -> None:
    first, second = map(set, proof.solutions)
    for name, own, other in (("One solution", first, second), ("Another", second, first)):
        print(f"{name}; brackets mark where the two differ:")
        show(Drawing(board, own, own ^ other))


def check(
    source: Source,
    count: Annotated[
        int | None,
        typer.Option(metavar="[CAP]", help=f"Count solutions, up to CAP ({_USUAL_CAP})."),
    ] = None,
    as_json: Json = False,
    time_limit: TimeLimit = None,
    stars: Stars = None,
    format: From = None,
    workers: Workers = None,
) -> None:
    """Prove whether each board has exactly one solution. A pack's records are checked too."""
    cap, first_line = None if count is None else whole_number("count", count, 1), FirstLines()
    for entry, found in Boards(source, stars, format, time_limit).results(reviewing(cap), workers):
        if earlier := first_line.of(entry):  # A repeat is a fault only in a pack.
            (found.notes if entry.record is None else found.faults).append(
                f"repeats line {earlier}"
            )
        note_status(NEGATIVE if found.faults or found.proof.verdict != "unique" else 0)
        try:
            _print_verdict(entry, found.proof, found.tally, found.faults + found.notes, as_json)
        except OSError as error:
            # With nobody reading, the exit status must still speak for every board.
            if has_failed() or not is_closed_pipe(error):
                raise
            discard_output()


def _print_verdict(
    entry: Entry, proof: "Proof", tally: "SolutionCount | None", remarks: list[str], as_json: bool
) -> None:
    split, fields, verdict = (
        split_regions(entry.board),
        dataclasses.asdict(proof),
        _VERDICTS[proof.verdict],
    )
    if tally is not None:
        fields |= dataclasses.asdict(tally)
        verdict += f"; counted {'' if tally.complete else 'at least '}{tally.count}"
    if as_json:
        numbers = [unit.number for unit in split]
        _print_json(entry, {**fields, "split_regions": numbers, "problems": remarks})
        return
    for text in (verdict, *remarks, *(f"note: {unit} is split" for unit in split)):
        print(f"{entry.place}: {printable(text)}")
    if proof.verdict == "multiple":
        _show_rivals(entry.board, proof)


def rate(
    source: Source,
    as_json: Json = False,
    time_limit: TimeLimit = None,
    stars: Stars = None,
    format: From = None,
    workers: Workers = None,
) -> None:
    """Rate each board by the hardest technique that it needs."""
    for entry, rating in Boards(source, stars, format, time_limit).results(RATING, workers):
        if rating.technique is None:
            fail(f"{entry.place}: run check to see whether it has one solution", NEGATIVE)
        if as_json:
            _print_json(entry, rating_fields(rating))
        else:
            print(f"{entry.place}: {rating}")


def _print_steps(board: Board, told: list[Passage]) -> None:
    show(Drawing(board, labelled=True))
    print(rule_text(board), textwrap.fill(NOTATION, _WIDTH), "", sep="\n")
    for passage in told:
        step = passage.step
        marks = [
            f"{kind}: {' '.join(map(cell_name, cells))}"
            for kind, cells in (("Stars", step.stars), ("Dots", step.dots))
            if cells
        ]
        print(passage.heading)
        for part in (*step.paragraphs(), *marks):
            print(
                textwrap.fill(
                    part,
                    _WIDTH,
                    initial_indent="   ",
                    subsequent_indent="   ",
                    break_on_hyphens=False,
                )
            )
    if missing := board.size * board.stars - sum(len(passage.step.stars) for passage in told):
        print(f"No technique makes progress from here, with {counted(missing, 'star')} to go.")


def solve(
    source: Source,
    explain: Annotated[bool, typer.Option("--explain", help="Give every step.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write the steps as an HTML page with pictures."),
    ] = None,
    as_json: Json = False,
    time_limit: TimeLimit = None,
    stars: Stars = None,
    format: From = None,
    force: Force = False,
) -> None:
    """Show each board's solution, or how to find it."""
    from ..model import prove_by  # OR-Tools takes a second to load.

    if output is not None and output.suffix.lower() not in (".html", ".htm"):
        raise InputError("solve -o writes a walkthrough: end its name in .html, or use render")
    boards, solves = Boards(source, stars, format, time_limit), []
    boards.protect_from(output)
    check_kind(output, "html", force)
    for entry in boards:
        with carrying_on(entry):
            proof = prove_by(entry.board, entry.deadline)
            if proof.verdict != "unique":
                fail(f"{entry.place}: {_VERDICTS[proof.verdict]}; see check", NEGATIVE)
            elif output:
                solves.append(
                    Solve(entry.board, passages(entry.board, entry.deadline), proof.solutions[0])
                )
            else:
                _print_solution(entry, proof.solutions[0], explain, as_json)
    if output and solves:
        write_whole(output, walkthrough_html(solves).encode())


def _print_solution(entry: Entry, solution: Sequence[Cell], explain: bool, as_json: bool) -> None:
    if as_json:
        fields: dict[str, Any] = {"solution": solution}
        if explain:
            fields["steps"] = list(map(dataclasses.asdict, explain_by(entry.board, entry.deadline)))
        _print_json(entry, fields)
        return
    if explain:
        _print_steps(entry.board, passages(entry.board, entry.deadline))
    show(Drawing(entry.board, solution))
