"""`starbattle hint`: finds the mistake or the next step in a game in progress."""

import dataclasses
from typing import Annotated

import typer

from ...board.grid import REGION_LETTERS, line_of
from ...board.rules import ruled_out
from ...explanation.narrator import Wording
from ...explanation.step import Step
from ...language import catalogue_of
from ...render.image import image_destination
from ...render.step_scene import position_scene, step_scene
from ...render.terminal import Drawing
from ..console import show
from ..inputs import Boards, From, Json, LanguageName, Source, Stars, TimeLimit, carrying_on
from ..outputs import Force
from ..pictures import Picture, draw, entries_to_draw
from ..reports import print_json
from ..steps import DOT, print_wrapped


def hint(
    source: Source,
    output: Picture = None,
    auto_dots: Annotated[
        bool, typer.Option("--auto-dots", help="Count what the stars rule out as dotted.")
    ] = False,
    as_json: Json = False,
    language: LanguageName = "en",
    time_limit: TimeLimit = None,
    stars: Stars = None,
    format: From = None,
    force: Force = False,
) -> None:
    """Show a game in progress, then its mistake or else the easiest next step."""
    from ...hints import Mistake, hint_by  # OR-Tools is slow to load.
    from ...positions import position_of

    words, boards = (
        catalogue_of(language),
        Boards(source, stars, format, time_limit, shows_pictures=False),
    )
    picture = image_destination(output, force, [boards.file, language]) if output else None
    for entry in entries_to_draw(boards, picture):
        with carrying_on(entry):
            position = position_of(entry)
            board, marks = position.board, (position.stars, position.dots)
            names = position.region_names and list(map(words.colour, position.region_names))
            wording = Wording(words, names or REGION_LETTERS)
            drawing = Drawing(
                board,
                position.stars,
                labelled=True,
                marks=dict.fromkeys(position.dots, DOT),
                fills=position.colours,
            )
            if not as_json:
                show(drawing)
                print_wrapped(
                    [", ".join(f"{a} {b}" for a, b in zip(REGION_LETTERS, names, strict=False))]
                    if names
                    else []
                )
            found = hint_by(board, *marks, wording, entry.deadline, auto_dots=auto_dots)
            if auto_dots and isinstance(found, Step):  # The step rests on these dots, so show them.
                dots = tuple(
                    sorted({*position.dots, *ruled_out(board, {*position.stars, *board.given})})
                )
                marks = position.stars, dots
                drawing = dataclasses.replace(drawing, marks=dict.fromkeys(dots, DOT))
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
                print_wrapped([words.say("solved")])
            else:
                print()
                show(dataclasses.replace(drawing, flagged=found.stars + found.dots))
                print_wrapped([found.text] if isinstance(found, Mistake) else found.paragraphs())
            if picture and isinstance(found, Step):
                draw(step_scene(board, found, *marks, fills=position.colours), picture, found.text)
            elif picture:
                wrong = found.stars + found.dots if found else ()
                draw(
                    position_scene(board, *marks, wrong, position.colours),
                    picture,
                    str(found or ""),
                )
