"""`starbattle analyse`: shows what is settled on a draft."""

import dataclasses
from typing import TYPE_CHECKING, Annotated

import typer

from ..._support.arguments import whole_number
from ..._support.words import counted
from ...board.grid import VOID, Labelled, letter_key
from ...explanation.narrator import Wording
from ...language import Catalogue, catalogue_of
from ...render.analysis_scene import Settled, analysis_scene
from ...render.image import image_destination
from ...render.terminal import Drawing
from ..console import NEGATIVE, note_status, show
from ..inputs import Boards, From, Json, LanguageName, Source, Stars, TimeLimit, carrying_on
from ..outputs import Force
from ..pictures import Picture, draw, entries_to_draw
from ..reports import print_json
from ..steps import DOT, print_steps, print_wrapped

if TYPE_CHECKING:
    from ...analysis import Analysis

# These two mark what every solution agrees on, but logic does not reach.
_FURTHER_STAR, _FURTHER_DOT = "S", "x"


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
    from ...analysis import analyse_by, fault_texts, settled_cells, verdict_of  # It loads slowly.

    words, cap = catalogue_of(language), whole_number("limit", limit, 1)
    boards = Boards(source, stars, format, time_limit)
    picture = image_destination(output, force, [boards.file, language]) if output else None
    for entry in entries_to_draw(boards, picture):
        with carrying_on(entry):
            board, drawn = entry.board, Labelled(entry.board, entry.labels)
            found = analyse_by(board, cap, entry.deadline, Wording(words, drawn.labels))
            settled, verdict = settled_cells(board, found), verdict_of(found)
            note_status(0 if found.count else NEGATIVE)
            if as_json:
                print_json(entry, dataclasses.asdict(found))
            else:
                print(f"{entry.place}: {verdict}")
                print_wrapped(fault_texts(found))
                _print_analysis(drawn, found, settled, words)
            if picture:
                draw(analysis_scene(drawn, settled, verdict, fault_texts(found)), picture, verdict)


def _print_analysis(drawn: Labelled, found: "Analysis", settled: Settled, words: Catalogue) -> None:
    board, marks = (
        drawn.board,
        {
            **dict.fromkeys(settled.reached_dots, DOT),
            **dict.fromkeys(settled.further_stars, _FURTHER_STAR),
            **dict.fromkeys(settled.further_dots, _FURTHER_DOT),
        },
    )
    flagged = {*settled.conflict, *settled.faulty}
    show(Drawing(drawn, settled.reached_stars, flagged, labelled=True, marks=marks))
    print_wrapped(filter(None, [letter_key(drawn)]))
    if any(board.regions[cell] != VOID for cell in flagged):
        print("Their cells are in brackets.")
    if not found.count:
        return
    stars, dots = len(settled.reached_stars), len(settled.reached_dots)
    further_stars, further_dots = len(settled.further_stars), len(settled.further_dots)
    print(f"Logic reaches {counted(stars, 'star')} and {counted(dots, 'empty cell')} ({DOT}).")
    print(
        f"Certain, but out of its reach: {counted(further_stars, 'star')} ({_FURTHER_STAR}) "
        f"and {counted(further_dots, 'empty cell')} ({_FURTHER_DOT})."
    )
    print(
        f"Open (blank): {counted(board.size**2 - len(found.stars) - len(found.empty), 'cell')}.\n"
    )
    print_steps(board, found.steps, words, drawn.labels)
