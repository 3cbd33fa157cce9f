"""`starbattle site`: writes a static site with a puzzle for each day."""

import datetime
from pathlib import Path
from typing import Annotated

import typer

from ..._support.dates import checked_date
from ..._support.extras import require
from ..._support.words import counted
from ...errors import InputError
from ...formats.reader import Entry
from ...language import catalogue_of
from ...pack.calendar import by_date
from ...site.days import latest_date_on_earth, placed
from ...site.publisher import Publisher, checked_url, markup_text
from ...site.writing import check_apart, write_site
from ..console import notice
from ..inputs import Boards, LanguageName, Workers

_DAYS_OF_WARNING = 14


def site(
    sources: Annotated[list[str], typer.Argument(metavar="PACK...", help="One calendar or more.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The site's folder.")],
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="The last day (the latest date on Earth).")
    ] = None,
    url: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Where the folder will be published.")
    ] = None,
    title: Annotated[str, typer.Option(help="The site's title.")] = "Star Battle",
    language: LanguageName = "en",
    workers: Workers = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace other files, and published puzzles.")
    ] = False,
) -> None:
    """Write a static site with a puzzle for each day, an archive and a feed."""
    last = latest_date_on_earth() if until is None else checked_date("--until", until)
    if not title.strip():
        raise InputError("--title is empty: name the site, or drop --title")
    publisher = Publisher(markup_text(title), checked_url(url), catalogue_of(language))
    require("PIL", "book", "drawing a site's preview pictures")
    check_apart(output, sources)
    boards = Boards(sources, None, None)
    entries = placed(map(_calendar, sources))
    due = {place: entry for place, entry in entries.items() if place.date <= last}
    days = dict(zip(due, boards.proved(list(due.values()), workers), strict=True))
    write_site(output, days, last, publisher, force, [*sources, language])
    notice(f"{output} has {counted(len(days), 'puzzle')}, up to {last}")
    if not days:
        first = min(entries).date
        notice(f"the first puzzle is for {first}: build again then, or pass --until to see it")
    _warn_of_ends({series: date for date, series in entries}, last)
    if url is None:
        notice("pass --url before you publish: previews of links need the site's whole address")


def _warn_of_ends(ends: dict[str, datetime.date], last: datetime.date) -> None:
    """A series that has already stopped, while others go on, was probably meant to stop."""
    for series, end in ends.items():
        if end >= min(last, max(ends.values())) and (end - last).days < _DAYS_OF_WARNING:
            notice(f"the last {series} is for {end}: make more with `starbattle generate --resume`")


def _calendar(source: str) -> dict[datetime.date, Entry]:
    entries = list(Boards(source, None, None))
    try:
        return by_date(entries)
    except InputError as error:
        raise InputError(f"{source}: {error.command_message}", code=error.code) from None
