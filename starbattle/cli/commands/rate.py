"""`starbattle rate`: gives each board its difficulty and score."""

from typing import TYPE_CHECKING

from ...audit import RATING
from ...formats.pack_record import rating_fields
from ..console import (
    NEGATIVE,
    fail,
)
from ..inputs import Boards, From, Json, Source, Stars, TimeLimit, Workers
from ..reports import print_json

if TYPE_CHECKING:
    pass


def rate(
    source: Source,
    as_json: Json = False,
    time_limit: TimeLimit = None,
    stars: Stars = None,
    format: From = None,
    workers: Workers = None,
) -> None:
    """Rate each board by the hardest technique that it needs."""
    for entry, rating in Boards(source, stars, format, time_limit).results(RATING, workers):
        if rating.technique is None:
            fail(f"{entry.place}: run check to see whether it has one solution", NEGATIVE)
        if as_json:
            print_json(entry, rating_fields(rating))
        else:
            print(f"{entry.place}: {rating}")
