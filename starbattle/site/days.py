"""Which puzzles a site has, and the address of each."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..formats.reader import Entry
from ..puzzle import Puzzle

#: The clocks of Kiribati's Line Islands are the first to reach each date.
FIRST_TIME_ZONE = datetime.timezone(datetime.timedelta(hours=14))


class Place(NamedTuple):
    """A puzzle's date and series, which together make its address in the site."""

    date: datetime.date
    #: A *series* has at most one puzzle a day, and is named after their size, as in "8x8". A day's
    #: second puzzle of that size is in the series "8x8-2".
    series: str

    def path(self, ending: str) -> str:
        return f"{self.date}/{self.series}{ending}"


#: All the puzzles of a site, sorted by date. Those of one day are in the order of their calendars.
Days = Mapping[Place, Puzzle]


def latest_date_on_earth() -> datetime.date:
    return datetime.datetime.now(FIRST_TIME_ZONE).date()


def placed(calendars: Iterable[Mapping[datetime.date, Entry]]) -> dict[Place, Entry]:
    """Give each puzzle of the calendars its date and series. The files' names play no part.

    If several calendars have the same board on the same date, it is included only once.
    """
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
    """Each series' name and first date, and a digit for each day from then on: 1 for a puzzle.

    Every page loads this index. Unlike a list of dates, the digits compress to almost nothing.
    """
    ordinals: dict[str, set[int]] = {}
    # The series are listed in the order in which this loop meets them. It starts at the latest day,
    # so that the current series come first, in the order of their calendars.
    for date, series in sorted(days, key=lambda place: place.date, reverse=True):
        ordinals.setdefault(series, set()).add(date.toordinal())
    return [
        {
            "name": series,
            "first": str(datetime.date.fromordinal(min(day_numbers))),
            "days": "".join(
                "01"[day in day_numbers] for day in range(min(day_numbers), max(day_numbers) + 1)
            ),
        }
        for series, day_numbers in ordinals.items()
    ]
