"""`starbattle book`: lays puzzles out as a PDF book."""

from pathlib import Path
from typing import Annotated, cast

import typer

from ... import book as books
from ..._support.words import counted
from ...choices import BookOrder, Paper, Trim
from ...language import catalogue_of
from ...output.destination import Destination
from ...output.kinds import PDF
from ..console import notice
from ..inputs import Boards, From, LanguageName, Source, Stars, Workers
from ..outputs import Force


def book(
    source: Source,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF file to write.")],
    title: Annotated[str, typer.Option(help="The book's title.")] = books.USUAL_TITLE,
    author: Annotated[str, typer.Option(help="The name on the title page.")] = "",
    trim: Annotated[str, typer.Option(help=f"One of {', '.join(books.TRIMS)}.")] = "8.5x11",
    per_page: Annotated[
        int | None, typer.Option(help="1, 2, 4 or 6 puzzles (as many as suit a pencil, up to 4).")
    ] = None,
    large_print: Annotated[bool, typer.Option("--large-print", help="16-point text.")] = False,
    colour: Annotated[bool, typer.Option("--colour", "--color", help="Colour regions.")] = False,
    hints: Annotated[bool, typer.Option("--hints", help="Add each puzzle's key step.")] = False,
    sheets: Annotated[bool, typer.Option("--sheets", help="Only puzzles and answers.")] = False,
    font: Annotated[Path | None, typer.Option(help="A TrueType font for your own words.")] = None,
    subtitle: Annotated[str, typer.Option(help="A line under the title.")] = "",
    copyright: Annotated[str, typer.Option(help="The copyright page's notice.")] = "",
    isbn: Annotated[str, typer.Option(help="The ISBN, for the copyright page.")] = "",
    intro: Annotated[Path | None, typer.Option(help="A text file with an introduction.")] = None,
    start: Annotated[int, typer.Option(help="The first puzzle's number.")] = 1,
    order: Annotated[str, typer.Option(help="difficulty, score or given.")] = "difficulty",
    cover: Annotated[Path | None, typer.Option(help="Write a wrap-round cover here too.")] = None,
    paper: Annotated[str, typer.Option(help="white or cream, for the spine's width.")] = "white",
    language: LanguageName = "en",
    workers: Workers = None,
    stars: Stars = None,
    format: From = None,
    force: Force = False,
) -> None:
    """Lay puzzles out as a print-ready PDF book."""
    from ...verify import JustProved  # OR-Tools is slow to load.

    boards = Boards(source, stars, format)
    catalogue_of(language)  # This refuses a faulty catalogue before any work is done.
    # Making a Destination refuses a file that may not be written, before any board is proved.
    for path in filter(None, (output, cover)):
        Destination(path, PDF, force=force, inputs=[boards.file, font, intro, language])
    pages = books.write_book(
        JustProved(boards.all_proved(books.MAX_PUZZLES, "book", workers)),
        output,
        title=title,
        author=author,
        trim=cast(Trim, trim),
        per_page=per_page,
        large_print=large_print,
        colour=colour,
        hints=hints,
        sheets=sheets,
        font=font,
        subtitle=subtitle,
        copyright=copyright,
        isbn=isbn,
        intro=intro,
        start=start,
        order=cast(BookOrder, order),
        cover=cover,
        paper=cast(Paper, paper),
        language=language,
        force=force,
    )
    notice(f"wrote {output}: {counted(pages, 'page')}")
