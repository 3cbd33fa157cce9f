"""The commands that look into boards: check, rate and solve."""

import dataclasses
import json
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from .._support.files import write_whole
from .._support.words import counted
from ..board import Board
from ..board.cells import cell_name
from ..board.grid import line_of
from ..board.rules import rule_text
from ..board.units import split_regions
from ..errors import InputError, TimeLimitError
from ..explanation.step import Step
from ..formats.pack_record import rating_fields
from ..formats.reading.reader import Entry
from ..render.terminal import Drawing
from .console import NEGATIVE, show
from .inputs import Boards, From, Json, Source, Stars, TimeLimit

if TYPE_CHECKING:
    from ..model import Proof

_USUAL_CAP = 1000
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
) -> int:
    """Prove whether each board has exactly one solution. A pack's records are checked too."""
    from ..model import count_solutions, prove
    from ..pack.audit import Audit

    boards, audit = Boards(source, stars, format), Audit()
    for entry in boards:
        proof = prove(entry.board, time_limit=time_limit)
        problems, notes = audit.review(entry, proof)
        split = split_regions(entry.board)
        fields = dataclasses.asdict(proof)
        verdict = _VERDICTS[proof.verdict]
        if count is not None:
            tally = count_solutions(entry.board, count, time_limit=time_limit)
            fields |= dataclasses.asdict(tally)
            verdict += f"; counted {'' if tally.complete else 'at least '}{tally.count}"
        boards.note(NEGATIVE if problems or proof.verdict != "unique" else 0)
        if as_json:
            numbers = [unit.number for unit in split]
            _print_json(entry, {**fields, "split_regions": numbers, "problems": problems + notes})
            continue
        for text in (verdict, *problems, *notes, *(f"note: {unit} is split" for unit in split)):
            print(f"{entry.place}: {text}")
        if proof.verdict == "multiple":
            _show_rivals(entry.board, proof)
    return boards.status


def rate(
    source: Source,
    as_json: Json = False,
    time_limit: TimeLimit = None,
    stars: Stars = None,
    format: From = None,
) -> int:
    """Rate each board by the hardest technique that it needs."""
    from .. import rating

    boards = Boards(source, stars, format)
    for entry in boards:
        try:
            result = rating.rate(entry.board, time_limit=time_limit)
        except TimeLimitError as error:
            boards.fail(f"{entry.place}: {error}", NEGATIVE)
            continue
        if as_json:
            _print_json(entry, rating_fields(result))
        else:
            print(f"{entry.place}: {result}")
        if result.technique is None:
            boards.fail(f"{entry.place}: run check to see whether it has one solution", NEGATIVE)
    return boards.status


def _print_steps(board: Board, steps: list[Step]) -> None:
    show(Drawing(board, labelled=True))
    print(f"{rule_text(board)}\nr2c5 is row 2, column 5. An open cell is one with no mark yet.\n")
    for number, step in enumerate(steps, 1):
        kind, cells = ("Stars", step.stars) if step.stars else ("Dots", step.dots)
        print(f"{number}. {step.technique}")
        for part in (*step.paragraphs(), f"{kind}: {' '.join(map(cell_name, cells))}"):
            print(textwrap.fill(part, 96, initial_indent="   ", subsequent_indent="   "))
    if missing := board.size * board.stars - sum(len(step.stars) for step in steps):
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
) -> int:
    """Show each board's solution, or how to find it."""
    from ..model import prove

    if output is not None and output.suffix.lower() not in (".html", ".htm"):
        raise InputError("solve -o writes a walkthrough: end its name in .html, or use render")
    boards, solves = Boards(source, stars, format), []
    boards.protect_from(output)
    for entry in boards:
        proof, steps = prove(entry.board, time_limit=time_limit), []
        if proof.verdict != "unique":
            boards.fail(f"{entry.place}: {_VERDICTS[proof.verdict]}; see check", NEGATIVE)
            continue
        if explain or output:
            from .. import ladder

            steps = ladder.explain(entry.board)
        if output:
            solves.append((entry.board, steps))
        elif as_json:
            listed = {"steps": list(map(dataclasses.asdict, steps))} if explain else {}
            _print_json(entry, {"solution": proof.solutions[0], **listed})
        else:
            if explain:
                _print_steps(entry.board, steps)
            show(Drawing(entry.board, proof.solutions[0]))
    if output and solves:
        from ..render.walkthrough import walkthrough_html

        write_whole(output, walkthrough_html(solves).encode())
    return boards.status
