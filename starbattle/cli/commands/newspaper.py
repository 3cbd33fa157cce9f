"""`starbattle newspaper`: draws the block that a newspaper prints, for each day of a calendar."""

from pathlib import Path
from typing import Annotated

import typer

from ..._support.dates import checked_date
from ...book import MAX_PUZZLES, USUAL_TITLE
from ...book.newspaper import MM, Block, column_width
from ...errors import InputError
from ...language import Catalogue, catalogue_of
from ...output.kinds import PDF, SVG, kind_named
from ...pack.calendar import by_date
from ...render.image import image_destination, image_kind, write_scene
from ...render.svg import description
from ..console import notice
from ..inputs import Boards, LanguageName, Source, Workers
from ..outputs import Force

_PENCIL_CELL_MM = 5


def newspaper(
    source: Source,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="An .svg or .pdf name; it gains each day's date.")
    ],
    width: Annotated[str, typer.Option(help="Column width, in mm, cm, in, pt or pc.")] = "85mm",
    day: Annotated[str | None, typer.Option(metavar="DATE", help="Only this day.")] = None,
    title: Annotated[str, typer.Option(help="The block's heading.")] = USUAL_TITLE,
    language: LanguageName = "en",
    workers: Workers = None,
    force: Force = False,
) -> None:
    """Draw each day's block for print: date, rules, puzzle and yesterday's answer."""
    kind_named(output, SVG, PDF, needs_ending=True)
    kind, points, words = image_kind(output), column_width(width), catalogue_of(language)
    only = None if day is None else checked_date("--day", day)
    if kind is PDF:
        _check_printable(title, words)
    boards = Boards(source, None, None)
    puzzles = by_date(boards.all_proved(MAX_PUZZLES, "run of newspaper blocks", workers))
    if only and only not in puzzles:
        raise InputError(
            f"the calendar has no puzzle for {only}: it runs from {min(puzzles)} to {max(puzzles)}",
            code="no_puzzle",
        )
    pairs = zip(puzzles.items(), [None, *puzzles.values()], strict=False)
    # Every name is checked before any file is written.
    blocks = [
        (
            image_destination(
                output.with_stem(f"{output.stem}-{date}"), force, [boards.file, language]
            ),
            Block(puzzle, previous, title, points, words),
        )
        for (date, puzzle), previous in pairs
        if only in (None, date)
    ]
    for file, block in blocks:
        write_scene(block.scene(), file, 1, description(block.puzzle.board), svg_unit="pt")
    if (
        cell := points / MM / max(block.puzzle.board.size for _, block in blocks)
    ) < _PENCIL_CELL_MM:
        notice(f"some cells are {cell:.1f} mm, too small for a pencil: raise --width")
    others = f" and {len(blocks) - 1} more" if len(blocks) > 1 else ""
    notice(f"wrote {blocks[0][0].path}{others}")


def _check_printable(title: str, words: Catalogue) -> None:
    # reportlab is slow to load.
    from ...book.book_text import check_printable
    from ...book.typeset import REGULAR
    from ...render.pdf import unprintable_character

    check_printable(words)
    if character := unprintable_character(title, REGULAR):
        raise InputError(
            f"the PDF's font cannot print {character!r} in the title: reword it, or write .svg",
            code="cannot_print",
        )
