"""Print the day's puzzle. Everyone who runs this on one date gets the same board."""

import datetime

import starbattle as sb

BY_WEEKDAY = ["easy", "easy", "medium", "medium", "hard", "hard", "expert"]

today = datetime.date.today()
puzzle = sb.generate_puzzle(difficulty=BY_WEEKDAY[today.weekday()], seed=today.isoformat())
print(puzzle)
print("Play it at", sb.dumps(puzzle, "url"))
