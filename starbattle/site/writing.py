"""Writes a site into a folder, which may hold an earlier build and other people's files."""

import contextlib
import datetime
import logging
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from .._support.dates import date_in
from .._support.files import cannot_write
from .._support.words import counted, printable
from ..argument_names import argument
from ..board.grid import line_of
from ..errors import InputError
from ..output.destination import Destination, Input, make_folder
from ..play.bundle import script_json
from .days import Days, Place
from .feed import FEED, feed_xml
from .kinds import FEED_MARK, kind_of
from .pages import Pages
from .preview import preview_png
from .publisher import Publisher

_FILE_OF_A_DAY = re.compile(r"[0-9]+x[0-9]+(-[0-9]+)?\.(html|js|png)")

logger = logging.getLogger("starbattle")


def check_apart(folder: Path, sources: Sequence[str]) -> None:
    """Refuse a calendar inside the site's folder, because it would be uploaded with the site."""
    for source in filter(os.path.isfile, sources):
        as_named = Path(os.path.realpath(os.path.dirname(source)), os.path.basename(source))
        paths = as_named, Path(os.path.realpath(source))
        if any(path.is_relative_to(os.path.realpath(folder)) for path in paths):
            raise InputError(
                f"{source} is inside {folder}, so publishing the site would give away every day to "
                "come: move the calendar, or give the site a folder of its own",
                code="conflicting_options",
            )


def write_site(
    folder: Path,
    days: Days,
    until: datetime.date,
    publisher: Publisher,
    force: bool,
    inputs: Sequence[Input],
) -> None:
    """Write the files that have changed, and remove the files of any day after `until`.

    Nothing is written if any existing file may not be replaced. `days` must end by `until`.
    """
    cure = f"give the site a folder of its own, or pass {argument('force', True)}"

    def destination(name: str) -> Destination:
        path = folder / name
        return Destination(path, kind_of(path), force=force, inputs=inputs, cure=cure)

    pages = Pages(days, publisher)
    feed = FEED_MARK + feed_xml(days, publisher, until)
    texts = dict([*pages.of_days(), *pages.shared(), (FEED, feed)])
    make_folder(folder)
    for path in dict.fromkeys(folder / str(place.date) for place in days):
        if os.path.lexists(path):
            make_folder(path)  # This refuses a file that has the folder's name.
    for name in [*texts, *(place.path(".png") for place in days)]:
        if os.path.lexists(folder / name):
            destination(name)  # This raises an error if the file may not be replaced.
    unchanged = _unchanged_places(folder, days, force)
    for place, puzzle in days.items():
        make_folder(folder / str(place.date))
        # Drawing is most of the work, and a picture depends only on the date and the board.
        if force or place not in unchanged or not _content_of(folder / place.path(".png")):
            destination(place.path(".png")).write(preview_png(place.date, puzzle.board))
    for name, text in texts.items():
        if _content_of(folder / name) != (content := text.encode()):
            destination(name).write(content)
    _remove_later_days(folder, days, until)


def _content_of(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise cannot_write(path, error) from None


def _unchanged_places(folder: Path, days: Days, force: bool) -> set[Place]:
    """The places at which an earlier build wrote the same puzzle as this build has.

    A different puzzle at one of the places is an error, unless `force` is set.
    """
    unchanged = set()
    for place, puzzle in days.items():
        published = _content_of(folder / place.path(".js"))
        if script_json(line_of(puzzle.board)).encode() in published:
            unchanged.add(place)
        elif published and not force:
            raise InputError(
                f"{folder / place.path('.html')} has another puzzle, which players may have begun: "
                "give the calendars that it was built from, in their order, or pass "
                f"{argument('force', True)} to replace it",
                code="file_exists",
            )
    return unchanged


def _remove_later_days(folder: Path, days: Days, until: datetime.date) -> None:
    """Remove the files of the days after `until`, and warn of earlier pages that `days` lacks.

    Those earlier pages are not removed, so that links to them keep working.
    """
    unlisted = []
    try:
        for place, path in list(_own_files_of_days(folder)):
            if place.date > until:
                path.unlink()
                with contextlib.suppress(OSError):  # The folder stays until it is empty.
                    path.parent.rmdir()
            elif place not in days and path.suffix == ".html":
                unlisted.append(path)
    except OSError as error:
        raise cannot_write(error.filename or folder, error) from None
    if unlisted:
        logger.warning(
            "the archive leaves out %s of an earlier build, such as %s: give every calendar",
            counted(len(unlisted), "page"),
            printable(min(unlisted)),
        )


def _own_files_of_days(folder: Path) -> Iterator[tuple[Place, Path]]:
    for path in folder.glob("????-??-??/*"):
        date, is_ours = date_in(path.parent.name), False
        if date and _FILE_OF_A_DAY.fullmatch(path.name) and path.is_file():
            has_our_mark = kind_of(path).is_ours
            with path.open("rb") as stream:
                is_ours = bool(has_our_mark and has_our_mark(stream)) and not path.is_symlink()
        if date and is_ours:
            yield Place(date, path.stem), path
