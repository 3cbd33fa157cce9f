"""Print the day's puzzle. Everyone gets the same board, and every week climbs from Monday."""

import datetime

import starbattle as sb

FIRST_DAY = datetime.date(2026, 12, 1)

# A calendar makes its days only as they are asked for. A server would store a year of them instead.
calendar = sb.generate_calendar(FIRST_DAY, 36_500, seed="choose your own", size=8)
days: list[sb.Puzzle] = []


def puzzle_of(day: datetime.date) -> sb.Puzzle:
    if day < FIRST_DAY:
        raise ValueError(f"the first puzzle is for {FIRST_DAY}: move FIRST_DAY")
    while len(days) <= (day - FIRST_DAY).days:
        days.append(next(calendar))
    return days[(day - FIRST_DAY).days]


if __name__ == "__main__":
    puzzle = puzzle_of(max(datetime.date.today(), FIRST_DAY))
    print(puzzle)
    print("Play it at", sb.dumps(puzzle, "url"))
