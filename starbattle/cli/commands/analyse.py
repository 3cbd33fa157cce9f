"""`starbattle analyse`: shows what is settled on a draft."""

import dataclasses
from typing import TYPE_CHECKING, Annotated

import typer

from ..._support.arguments import whole_number
from ..._support.words import counted
from ...board.grid import Board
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
from ..steps import DOT, print_steps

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
    from ...analysis import analyse_by, settled_cells, verdict_of  # OR-Tools is slow to load.

    words, cap = catalogue_of(language), whole_number("limit", limit, 1)
    boards = Boards(source, stars, format, time_limit)
    picture = image_destination(output, force, [boards.file, language]) if output else None
    for entry in entries_to_draw(boards, picture):
        with carrying_on(entry):
            board, found = entry.board, analyse_by(entry.board, cap, entry.deadline, Wording(words))
            settled, verdict = settled_cells(board, found), verdict_of(found)
            note_status(0 if found.count else NEGATIVE)
            if as_json:
                print_json(entry, dataclasses.asdict(found))
            else:
                print(f"{entry.place}: {verdict}")
                _print_analysis(board, found, settled, words)
            if picture:
                draw(analysis_scene(board, settled, verdict), picture, verdict)


def _print_analysis(board: Board, found: "Analysis", settled: Settled, words: Catalogue) -> None:
    marks = {
        **dict.fromkeys(settled.reached_dots, DOT),
        **dict.fromkeys(settled.further_stars, _FURTHER_STAR),
        **dict.fromkeys(settled.further_dots, _FURTHER_DOT),
    }
    show(Drawing(board, settled.reached_stars, settled.conflict, labelled=True, marks=marks))
    if not found.count:
        print("Their cells are in brackets.")
        return
    stars, dots, further_stars, further_dots, _ = map(len, settled)
    print(f"Logic reaches {counted(stars, 'star')} and {counted(dots, 'empty cell')} ({DOT}).")
    print(
        f"Certain, but out of its reach: {counted(further_stars, 'star')} ({_FURTHER_STAR}) "
        f"and {counted(further_dots, 'empty cell')} ({_FURTHER_DOT})."
    )
    print(
        f"Open (blank): {counted(board.size**2 - len(found.stars) - len(found.empty), 'cell')}.\n"
    )
    print_steps(board, found.steps, words)
