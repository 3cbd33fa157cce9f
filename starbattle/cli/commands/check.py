"""`starbattle check`: proves boards, and audits the records of a pack."""

import dataclasses
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from ..._support.arguments import whole_number
from ..._support.words import printable
from ...audit import FirstLines, Review, reviewing
from ...board import Board
from ...board.swastikas import swastika_kinds
from ...board.units import split_regions
from ...formats.reader import Entry
from ...render.terminal import Drawing
from ..console import (
    NEGATIVE,
    discard_output,
    has_failed,
    is_closed_pipe,
    note_status,
    show,
)
from ..inputs import Boards, From, Json, Sources, Stars, TimeLimit, Workers
from ..reports import print_json, review_fields, verdict_in_words

if TYPE_CHECKING:
    from ...model import Proof


_USUAL_CAP = 1000
_SWASTIKA_NOTES = {"walls": "the walls form a swastika", "region": "a region forms a swastika"}


class CheckCommand(TyperCommand):
    """Lets --count stand without a number."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--count" in args:
            after = args.index("--count") + 1
            if not "".join(args[after : after + 1]).lstrip("-").isdigit():
                args = [*args[:after], str(_USUAL_CAP), *args[after:]]
        return super().parse_args(ctx, args)


def _show_rivals(board: Board, proof: "Proof") -> None:
    first, second = map(set, proof.solutions)
    for name, own, other in (("One solution", first, second), ("Another", second, first)):
        print(f"{name}; brackets mark where the two differ:")
        show(Drawing(board, own, own ^ other, labelled=True))
    print("To see what every solution agrees on, run starbattle analyse.")


def check(
    sources: Sources,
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
    """Prove whether each board has exactly one solution. Find repeats and wrong records too."""
    cap = None if count is None else whole_number("count", count, 1)
    boards = Boards(sources, stars, format, time_limit)
    first_line = FirstLines(names_files=len(sources) > 1)
    for entry, found in boards.results(reviewing(cap, rates_all=as_json), workers):
        if earlier := first_line.of(entry):
            found.faults.append(f"repeats {earlier}")
        note_status(NEGATIVE if found.faults or found.proof.verdict != "unique" else 0)
        try:
            _print_verdict(entry, found, as_json)
        except OSError as error:
            # The reader has closed the pipe, as `head` does. The exit status must still cover
            # every board, so checking goes on in silence until one fails.
            if has_failed() or not is_closed_pipe(error):
                raise
            discard_output()


def _print_verdict(entry: Entry, found: Review, as_json: bool) -> None:
    proof, tally, remarks = found.proof, found.tally, found.faults + found.notes
    split, fields, verdict = (
        split_regions(entry.board),
        dataclasses.asdict(proof),
        verdict_in_words(entry, proof.verdict),
    )
    if tally is not None:
        fields |= dataclasses.asdict(tally)
        verdict += f"; counted {'' if tally.complete else 'at least '}{tally.count}"
    swastikas = swastika_kinds(entry.board)
    if as_json:
        numbers = [unit.number for unit in split]
        looks = {"split_regions": numbers, "swastikas": swastikas}
        print_json(
            entry, {**review_fields(entry, found.solve), **fields, **looks, "problems": remarks}
        )
        return
    notes = [*(f"{unit} is split" for unit in split), *map(_SWASTIKA_NOTES.get, swastikas)]
    for text in (verdict, *remarks, *(f"note: {note}" for note in notes)):
        print(f"{entry.place}: {printable(text)}")
    if proof.verdict == "multiple":
        _show_rivals(entry.board, proof)
