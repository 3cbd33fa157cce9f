"""`starbattle rate`: gives each board its difficulty and score."""

from ...audit import SOLVING
from ..console import (
    NEGATIVE,
    fail,
)
from ..inputs import Boards, From, Json, Sources, Stars, TimeLimit, Workers
from ..reports import print_json, review_fields


def rate(
    sources: Sources,
    as_json: Json = False,
    time_limit: TimeLimit = None,
    stars: Stars = None,
    format: From = None,
    workers: Workers = None,
) -> None:
    """Rate each board by the hardest technique that it needs."""
    for entry, solve in Boards(sources, stars, format, time_limit).results(SOLVING, workers):
        if solve.rating.technique is None:
            fail(f"{entry.place}: run check to see whether it has one solution", NEGATIVE)
        if as_json:
            print_json(entry, review_fields(entry, solve))
        else:
            print(f"{entry.place}: {solve.rating}")
