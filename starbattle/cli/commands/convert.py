"""`starbattle convert`: writes boards in another format."""

from collections.abc import Iterable
from typing import Annotated

import typer

from ..._support.arguments import one_of
from ...audit import RATING, RENEWING
from ...board.cells import parse_cells
from ...board.grid import BoardLike
from ...errors import InputError
from ...formats.reader import Entry
from ...formats.registry import WRITE_FORMATS, format_of_path, written_format
from ...output.destination import Destination
from ...output.kinds import BOARDS
from ...rating import ORDERS
from ..inputs import Boards, From, LanguageName, Source, Stars, Theme, Workers, carrying_on
from ..outputs import Force, Output, Steps, written_to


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
    theme: Theme = None,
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
    layout = written_format(
        format,
        output,
        steps=steps,
        language=language,
        title=title,
        author=author,
        theme=parse_cells("--theme", theme) if theme else (),
    )
    boards = Boards(source, stars, from_format, written_as=layout)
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
                write(item, entry.record, entry.found.variant)
