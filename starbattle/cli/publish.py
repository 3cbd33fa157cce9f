"""The commands that turn boards into something else: convert, render and book."""

import itertools
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from .. import book as books
from .._support.arguments import one_of
from .._support.words import counted
from ..board.grid import BoardLike
from ..errors import InputError
from ..formats.reader import Entry
from ..formats.registry import WRITE_FORMATS, format_of_path, written_format
from ..language import catalogue_of
from ..output.destination import Destination
from ..output.kinds import BOARDS, PDF
from ..pack.audit import RATING, RENEWING
from ..rating import ORDERS
from ..render.image import image_destination, image_kind, write_image
from ..render.svg import check_knobs, to_svg
from .console import notice
from .inputs import Boards, From, LanguageName, Source, Stars, Workers, carrying_on
from .outputs import Force, Output, Steps, written_to


def convert(
    source: Source,
    format: Annotated[
        str | None,
        typer.Option(help=f"One of {', '.join(WRITE_FORMATS)}. By default, -o's ending chooses."),
    ] = None,
    sort: Annotated[bool, typer.Option("--sort", help="Order by rating, easiest first.")] = False,
    sort_by: Annotated[str | None, typer.Option(help=f"Order by {' or '.join(ORDERS)}.")] = None,
    steps: Steps = False,
    language: LanguageName = "en",
    title: Annotated[str, typer.Option(help="For a Penpa+ link.")] = "Star Battle",
    author: Annotated[str, typer.Option(help="For a Penpa+ link.")] = "",
    output: Output = None,
    force: Force = False,
    stars: Stars = None,
    from_format: From = None,
    workers: Workers = None,
) -> None:
    """Write boards in another format."""
    if format is None and output is not None:
        format = format_of_path(output)
    if format is None:
        raise InputError(
            f"convert needs --format ({', '.join(WRITE_FORMATS)}), "
            f"or -o with a name that ends in one of {', '.join(BOARDS.endings)}"
        )
    layout, boards = (
        written_format(format, output, steps=steps, language=language, title=title, author=author),
        Boards(source, stars, from_format),
    )
    file = (
        Destination(output, BOARDS, force=force, inputs=[boards.file, language]) if output else None
    )
    is_sorted = sort or sort_by is not None
    order = ORDERS[one_of("order", sort_by or "rating", ORDERS)]
    items: Iterable[tuple[Entry, BoardLike]] = ((entry, entry.board) for entry in boards)
    if layout.holds_records:
        puzzles = boards.results(RENEWING, workers)
        items = sorted(puzzles, key=lambda pair: order(pair[1].rating)) if is_sorted else puzzles
    elif is_sorted:
        ranked = sorted(boards.results(RATING, workers), key=lambda pair: order(pair[1]))
        items = ((entry, entry.board) for entry, _ in ranked)
    with written_to(file, layout) as write:
        for entry, item in items:
            with carrying_on(entry):
                write(item, entry.record)


def render(
    source: Source,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="An .svg, .png or .pdf file; numbered for a pack."),
    ] = None,
    cell: Annotated[float, typer.Option(help="A cell's size, in pixels.")] = 48,
    line: Annotated[float, typer.Option(help="A region border's weight, in pixels.")] = 3,
    solution: Annotated[bool, typer.Option("--solution", help="Draw the stars too.")] = False,
    stars: Stars = None,
    format: From = None,
    force: Force = False,
) -> None:
    """Draw boards as pictures. Without -o, one board goes to standard output as SVG."""
    boards = Boards(source, stars, format)
    if output is not None:
        image_kind(output)  # A wrong name is refused before any board is read.
    check_knobs(cell, line)
    entries = iter(boards)
    opening = list(itertools.islice(entries, 2))
    if output is None:
        if len(opening) > 1:
            raise InputError(
                "the input holds several boards: pass -o FILE to get a file for each",
                code="several_boards",
            )
        for entry in opening:
            sys.stdout.write(to_svg(entry.board, cell=cell, line=line, solution=solution))
        return
    for number, entry in enumerate(itertools.chain(opening, entries), 1):
        path = output.with_stem(f"{output.stem}-{number:04}") if len(opening) > 1 else output
        with carrying_on(entry):
            image_destination(path, force, [boards.file])  # This refuses to replace the input.
            write_image(entry.board, path, cell=cell, line=line, solution=solution, force=force)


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
    from ..verify import JustProved  # OR-Tools is slow to load.

    boards = Boards(source, stars, format)
    catalogue_of(language)  # A faulty one is named before any work is done.
    # Making a Destination refuses a file that may not be written, before any board is proved.
    for path in filter(None, (output, cover)):
        Destination(path, PDF, force=force, inputs=[boards.file, font, intro, language])
    pages = books.write_book(
        JustProved(boards.all_proved(books.MAX_PUZZLES, "book", workers)[1]),
        output,
        title=title,
        author=author,
        trim=trim,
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
        order=order,
        cover=cover,
        paper=paper,
        language=language,
        force=force,
    )
    notice(f"wrote {output}: {counted(pages, 'page')}")
