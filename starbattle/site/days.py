"""Which puzzles a site has, and the address of each."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..formats.reader import Entry
from ..puzzle import Puzzle

#: The clocks of Kiribati's Line Islands are the first to reach each date.
FIRST_TIME_ZONE = datetime.timezone(datetime.timedelta(hours=14))


class Place(NamedTuple):
    """Where a puzzle stands in a site."""

    date: datetime.date
    #: The size, as in "8x8". A day's second puzzle of that size is in the series "8x8-2".
    series: str

    def path(self, ending: str) -> str:
        return f"{self.date}/{self.series}{ending}"


#: From the earliest day, and within a day in the order of the calendars.
Days = Mapping[Place, Puzzle]


def latest_date_on_earth() -> datetime.date:
    return datetime.datetime.now(FIRST_TIME_ZONE).date()


def placed(calendars: Iterable[Mapping[datetime.date, Entry]]) -> dict[Place, Entry]:
    """Each puzzle by its place, which no file's name decides. Calendars may overlap."""
    by_day: dict[datetime.date, list[Entry]] = {}
    for calendar in calendars:
        for date, entry in calendar.items():
            entries = by_day.setdefault(date, [])
            if all(entry.board != other.board for other in entries):
                entries.append(entry)
    return {
        Place(date, _series_of(entry, entries[:number])): entry
        for date, entries in sorted(by_day.items())
        for number, entry in enumerate(entries)
    }


def _series_of(entry: Entry, before: Sequence[Entry]) -> str:
    size = entry.board.size
    alike = sum(other.board.size == size for other in before)
    return f"{size}x{size}" + f"-{alike + 1}" * bool(alike)


def series_index(days: Days) -> list[dict[str, str]]:
    """For each series, its first date, and from then on a 1 for each day that it has, or a 0.

    Every page loads this. Unlike a list of dates, it compresses to almost nothing.
    """
    ordinals: dict[str, set[int]] = {}
    # The latest day comes first, since it has the order in which the calendars are given now.
    for date, series in sorted(days, key=lambda place: place.date, reverse=True):
        ordinals.setdefault(series, set()).add(date.toordinal())
    return [
        {
            "name": series,
            "first": str(datetime.date.fromordinal(min(had))),
            "days": "".join("01"[day in had] for day in range(min(had), max(had) + 1)),
        }
        for series, had in ordinals.items()
    ]
