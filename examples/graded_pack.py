"""Write levels.json for an app: a hundred 8x8 puzzles that grow steadily harder."""

import json
from pathlib import Path

import starbattle as sb

pack = sb.generate_pack({"easy": 50, "medium": 30, "hard": 20}, size=8, seed="season 1")
levels = [
    {
        "level": number,
        "difficulty": puzzle.rating.difficulty,
        "stars": puzzle.board.stars,
        "regions": puzzle.board.regions.tolist(),
        "solution": puzzle.solution,
    }
    for number, puzzle in enumerate(sorted(pack, key=lambda puzzle: puzzle.rating), 1)
]
Path("levels.json").write_text(json.dumps(levels))
print(f"wrote {len(levels)} levels to levels.json")
