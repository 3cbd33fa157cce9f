"""Print the day's puzzle. Everyone gets the same board, and every week climbs from Monday."""

import datetime
import itertools

import starbattle as sb

FIRST_DAY = datetime.date(2026, 12, 1)
DAYS_BETWEEN_SOLUTIONS = 62
# A size and a window of scores for each day. No two windows overlap.
WEEK = [(7, 22, 26), (8, 28, 32), (8, 34, 40), (9, 42, 50), (9, 52, 62), (9, 65, 78), (9, 82, 100)]

#: The puzzle of each day from the first. A server would make a year of them once, and store it.
calendar: list[sb.Puzzle] = []
boards: set[str] = set()


def next_puzzle() -> sb.Puzzle:
    """The first of the day's seeds that gives a new board, and no recent day's solution."""
    day = FIRST_DAY + datetime.timedelta(len(calendar))
    size, *score = WEEK[day.weekday()]
    recent = {puzzle.solution for puzzle in calendar[-DAYS_BETWEEN_SOLUTIONS:]}
    # A symmetric board has a symmetric solution, and a 7x7 has too few of those.
    options = {"size": size, "score": score, "symmetry": "half-turn" if size > 7 else None}
    seeds = (f"{day} {n}" for n in itertools.count())
    tries = (sb.generate_puzzle(**options, seed=seed) for seed in seeds)
    return next(p for p in tries if p.solution not in recent and sb.fingerprint(p) not in boards)


def puzzle_of(day: datetime.date) -> sb.Puzzle:
    if day < FIRST_DAY:
        raise ValueError(f"the first puzzle is for {FIRST_DAY}: move FIRST_DAY")
    while len(calendar) <= (day - FIRST_DAY).days:
        calendar.append(next_puzzle())
        boards.add(sb.fingerprint(calendar[-1]))
    return calendar[(day - FIRST_DAY).days]


if __name__ == "__main__":
    puzzle = puzzle_of(max(datetime.date.today(), FIRST_DAY))
    print(puzzle)
    print("Play it at", sb.dumps(puzzle, "url"))
