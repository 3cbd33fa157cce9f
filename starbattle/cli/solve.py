"""The commands that reason about a board: solve, hint and analyse."""

import dataclasses
import itertools
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .._support.arguments import whole_number
from .._support.words import counted, printable
from ..board.cells import Cell, cell_name
from ..board.grid import REGION_LETTERS, VOID, Board, line_of
from ..board.units import unit_cells
from ..errors import InputError
from ..explanation.narrator import Wording, at
from ..explanation.solve import explain_by, passages
from ..explanation.step import Step
from ..formats.reader import Entry
from ..language import Catalogue, catalogue_of
from ..language.messages import rules_of
from ..output.destination import Destination
from ..output.kinds import PAGE, kind_named
from ..render.analysis_scene import Settled, analysis_scene
from ..render.image import image_destination, write_scene
from ..render.scene import Scene
from ..render.step_scene import position_scene, step_scene
from ..render.terminal import Drawing
from ..render.walkthrough import Solve, walkthrough_html
from .console import NEGATIVE, fail, note_status, show
from .examine import VERDICTS, print_json
from .inputs import Boards, From, Json, LanguageName, Source, Stars, TimeLimit, carrying_on
from .outputs import Force

if TYPE_CHECKING:
    from ..analysis import Analysis

Picture = Annotated[
    Path | None, typer.Option("--output", "-o", help="Draw it: .svg, .png or .pdf.")
]

_WIDTH = 96
_CELL_PIXELS = 48
_DOT, _FURTHER_STAR, _FURTHER_DOT = ".", "S", "x"


def _print_wrapped(texts: Iterable[str], indent: str = "") -> None:
    indents: dict[str, Any] = {"initial_indent": indent, "subsequent_indent": indent}
    for text in texts:
        print(textwrap.fill(printable(text), _WIDTH, break_on_hyphens=False, **indents))


def _print_step(step: Step, words: Catalogue) -> None:
    marks = [
        words.say(id, cells=" ".join(map(cell_name, cells)))
        for id, cells in (("new_stars", step.stars), ("new_dots", step.dots))
        if cells
    ]
    _print_wrapped([*step.paragraphs(), *marks], "   ")


def _print_steps(board: Board, steps: Sequence[Step], words: Catalogue) -> None:
    for passage in passages(steps, words):
        print(printable(passage.heading(words)))
        _print_step(passage.step, words)
    placed = len(board.given) + sum(len(step.stars) for step in steps)
    if missing := board.size * board.stars - placed:
        _print_wrapped([words.say("stuck", missing=missing)])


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
    from ..model import prove_by  # OR-Tools is slow to load.

    words, boards, solves = catalogue_of(language), Boards(source, stars, format, time_limit), []
    page = None
    if output is not None:
        kind = kind_named(output, PAGE, needs_ending=True)
        page = Destination(output, kind, force=force, inputs=[boards.file, language])
    for entry in boards:
        with carrying_on(entry):
            board, proof = entry.board, prove_by(entry.board, entry.deadline)
            if proof.verdict != "unique":
                fail(f"{entry.place}: {VERDICTS[proof.verdict]}; see check, or analyse", NEGATIVE)
                continue
            steps = explain_by(board, entry.deadline, words) if explain or output else None
            if output:
                solves.append(Solve(board, passages(steps or [], words), proof.solutions[0]))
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
        _print_wrapped([words.text(rules_of(entry.board)), words.say("notation"), ""])
        _print_steps(entry.board, steps, words)
    show(Drawing(entry.board, solution))


def _entries(boards: Boards, picture: Destination | None) -> Iterable[Entry]:
    """The boards to work on. One picture holds only one."""
    if picture is None:
        return boards
    entries = list(itertools.islice(boards, 2))
    if len(entries) > 1:
        raise InputError(
            "-o draws one board, and the input has more: drop it", code="several_boards"
        )
    return entries


def hint(
    source: Source,
    output: Picture = None,
    as_json: Json = False,
    language: LanguageName = "en",
    time_limit: TimeLimit = None,
    stars: Stars = None,
    format: From = None,
    force: Force = False,
) -> None:
    """Show a game in progress, then its mistake or else the easiest next step."""
    from ..hints import Mistake, hint_by  # OR-Tools is slow to load.
    from ..positions import position_of

    words, boards = (
        catalogue_of(language),
        Boards(source, stars, format, time_limit, shows_pictures=False),
    )
    picture = image_destination(output, force, [boards.file, language]) if output else None
    for entry in _entries(boards, picture):
        with carrying_on(entry):
            position = position_of(entry)
            board, marks = position.board, (position.stars, position.dots)
            names = position.region_names and list(map(words.colour, position.region_names))
            wording = Wording(words, names or REGION_LETTERS)
            drawing = Drawing(
                board,
                position.stars,
                labelled=True,
                marks=dict.fromkeys(position.dots, _DOT),
                fills=position.colours,
            )
            if not as_json:
                show(drawing)
                _print_wrapped(
                    [", ".join(f"{a} {b}" for a, b in zip(REGION_LETTERS, names, strict=False))]
                    if names
                    else []
                )
            found = hint_by(board, *marks, wording, entry.deadline)
            if as_json:
                fields = {name: value for name, value in vars(position).items() if name != "board"}
                print_json(
                    entry,
                    {
                        **fields,
                        "board": line_of(board),
                        "hint": found and dataclasses.asdict(found),
                    },
                )
            elif found is None:
                _print_wrapped([words.say("solved")])
            else:
                print()
                show(dataclasses.replace(drawing, flagged=found.stars + found.dots))
                _print_wrapped([found.text] if isinstance(found, Mistake) else found.paragraphs())
            if picture and isinstance(found, Step):
                _draw(step_scene(board, found, *marks, fills=position.colours), picture, found.text)
            elif picture:
                wrong = found.stars + found.dots if found else ()
                _draw(
                    position_scene(board, *marks, wrong, position.colours),
                    picture,
                    str(found or ""),
                )


def _draw(scene: Scene, picture: Destination, described: str) -> None:
    write_scene(scene, picture, _CELL_PIXELS, described)


def analyse(
    source: Source,
    output: Picture = None,
    as_json: Json = False,
    limit: Annotated[int, typer.Option(help="Count no more solutions than this.")] = 1000,
    language: LanguageName = "en",
    time_limit: TimeLimit = None,
    stars: Stars = None,
    format: From = None,
    force: Force = False,
) -> None:
    """Show what is settled on a draft, and how much of it logic reaches."""
    from ..analysis import analyse_by  # OR-Tools is slow to load.

    words, cap = catalogue_of(language), whole_number("limit", limit, 1)
    boards = Boards(source, stars, format, time_limit)
    picture = image_destination(output, force, [boards.file, language]) if output else None
    for entry in _entries(boards, picture):
        with carrying_on(entry):
            board, found = entry.board, analyse_by(entry.board, cap, entry.deadline, Wording(words))
            settled, verdict = _settled(board, found), _verdict(found)
            note_status(0 if found.count else NEGATIVE)
            if as_json:
                print_json(entry, dataclasses.asdict(found))
            else:
                print(f"{entry.place}: {verdict}")
                _print_analysis(board, found, settled, words)
            if picture:
                key = ["Black: logic reaches it. Red: true, but beyond logic. Blank: open."] * bool(
                    found.count
                )
                _draw(
                    analysis_scene(board, settled, [*textwrap.wrap(verdict, 70), *key]),
                    picture,
                    verdict,
                )


def _settled(board: Board, found: "Analysis") -> Settled:
    stars = {cell for step in found.steps for cell in step.stars}
    dots = {cell for step in found.steps for cell in step.dots}
    further_dots = {
        cell for cell in found.empty if found.count and board.regions[cell] != VOID
    } - dots
    conflict = {cell for unit in found.conflict for cell in unit_cells(board)[unit]}
    return Settled(stars, dots, set(found.stars) - stars - set(board.given), further_dots, conflict)


def _verdict(found: "Analysis") -> str:
    if found.count:
        return "more than " * (not found.complete) + counted(found.count, "solution")
    units = catalogue_of().phrase(at(found.conflict))
    have = "all have their" if len(found.conflict) > 1 else "have its"
    return f"no solution: {units} cannot {have} stars"


def _print_analysis(board: Board, found: "Analysis", settled: Settled, words: Catalogue) -> None:
    marks = {
        **dict.fromkeys(settled.reached_dots, _DOT),
        **dict.fromkeys(settled.further_stars, _FURTHER_STAR),
        **dict.fromkeys(settled.further_dots, _FURTHER_DOT),
    }
    show(Drawing(board, settled.reached_stars, settled.conflict, labelled=True, marks=marks))
    if not found.count:
        print("Their cells are in brackets.")
        return
    stars, dots, further_stars, further_dots, _ = map(len, settled)
    print(f"Logic reaches {counted(stars, 'star')} and {counted(dots, 'empty cell')} ({_DOT}).")
    print(
        f"Certain, but out of its reach: {counted(further_stars, 'star')} ({_FURTHER_STAR}) "
        f"and {counted(further_dots, 'empty cell')} ({_FURTHER_DOT})."
    )
    print(
        f"Open (blank): {counted(board.size**2 - len(found.stars) - len(found.empty), 'cell')}.\n"
    )
    _print_steps(board, found.steps, words)
