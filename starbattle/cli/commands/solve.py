"""`starbattle solve`: shows the solution, or the steps that find it."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...board.cells import Cell
from ...explanation.solve import explain_by, passages
from ...explanation.step import Step
from ...formats.reader import Entry
from ...language import Catalogue, catalogue_of
from ...language.messages import rules_of
from ...output.destination import Destination
from ...output.kinds import PAGE, kind_named
from ...render.labels import shown_label
from ...render.terminal import Drawing
from ...render.walkthrough import Solve, walkthrough_html
from ..console import NEGATIVE, fail, show
from ..inputs import Boards, From, Json, LanguageName, Source, Stars, TimeLimit, carrying_on
from ..outputs import Force
from ..reports import print_json, verdict_in_words
from ..steps import print_steps, print_wrapped

if TYPE_CHECKING:
    pass


def solve(
    source: Source,
    explain: Annotated[bool, typer.Option("--explain", help="Give every step.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write the steps as an HTML page with pictures."),
    ] = None,
    as_json: Json = False,
    language: LanguageName = "en",
    time_limit: TimeLimit = None,
    stars: Stars = None,
    format: From = None,
    force: Force = False,
) -> None:
    """Show each board's solution, or how to find it."""
    from ...model import prove_by  # OR-Tools is slow to load.

    words, boards, solves = catalogue_of(language), Boards(source, stars, format, time_limit), []
    page = None
    if output is not None:
        kind = kind_named(output, PAGE, needs_ending=True)
        page = Destination(output, kind, force=force, inputs=[boards.file, language])
    for entry in boards:
        with carrying_on(entry):
            board, proof = entry.board, prove_by(entry.board, entry.deadline)
            if proof.verdict != "unique":
                verdict = verdict_in_words(entry, proof.verdict)
                fail(f"{entry.place}: {verdict}; see check, or analyse", NEGATIVE)
                continue
            steps = None
            if explain or output:  # People get the simplest steps, and programs the rated ones.
                is_for_people = bool(output) or not as_json
                steps = explain_by(board, entry.deadline, words, simplest=is_for_people)
            if output:
                solves.append(Solve(board, passages(steps or [], words), shown_label(entry.label)))
            else:
                _print_solution(entry, proof.solutions[0], steps, as_json, words)
    if page and solves:
        page.write(walkthrough_html(solves, words).encode())


def _print_solution(
    entry: Entry,
    solution: Sequence[Cell],
    steps: list[Step] | None,
    as_json: bool,
    words: Catalogue,
) -> None:
    if as_json:
        told = {} if steps is None else {"steps": list(map(dataclasses.asdict, steps))}
        print_json(entry, {"solution": solution, **told})
        return
    if steps is not None:
        show(Drawing(entry.board, labelled=True))
        print_wrapped([words.text(rules_of(entry.board)), words.say("notation"), ""])
        print_steps(entry.board, steps, words)
        if len(entry.board.given) + sum(len(step.stars) for step in steps) < len(solution):
            return  # The reader asked how to solve it, and may still want to try.
    show(Drawing(entry.board, solution))
