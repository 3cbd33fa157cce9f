"""Print the day's puzzle. Everyone gets the same board, and every week climbs from Monday."""

import datetime

import starbattle as sb

# A size and a window of scores for each day. No two windows overlap.
WEEK = [(7, 22, 26), (7, 28, 32), (8, 34, 40), (8, 42, 50), (9, 52, 62), (9, 65, 78), (9, 82, 100)]


def puzzle_of(day: datetime.date) -> sb.Puzzle:
    size, low, high = WEEK[day.weekday()]
    return sb.generate_puzzle(size=size, score=(low, high), symmetry="half-turn", seed=str(day))


if __name__ == "__main__":
    puzzle = puzzle_of(datetime.date.today())
    print(puzzle)
    print("Play it at", sb.dumps(puzzle, "url"))
