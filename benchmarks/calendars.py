"""Compares the CPU time of a year's calendar and of 365 plain puzzles of the same difficulties."""

import sys
from collections import Counter

from common import cpu_ms, table, warm_up

import starbattle as sb

DAYS = 365


def row(size: int) -> list[object]:
    dated, year = cpu_ms(lambda: list(sb.generate_calendar("2027-01-01", DAYS, seed=1, size=size)))
    mix = Counter[str](day.rating.difficulty for day in year)
    plain, _ = cpu_ms(lambda: list(sb.generate_pack(mix, seed=1, size=size)))
    return [size, f"{dated / 1000:.1f}", f"{plain / 1000:.1f}", f"{dated / plain:.1f}"]


if __name__ == "__main__":
    warm_up()
    table(["Size", "Calendar, s", "Plain, s", "Ratio"], map(row, map(int, sys.argv[1:] or [10])))
