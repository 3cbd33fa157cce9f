"""Four volumes that get harder, reviewed in pandas, and later a fifth."""

from collections import Counter
from pathlib import Path

import pandas as pd

import starbattle as sb

PER_VOLUME = 20
volumes = [Path(f"volume-{number}.jsonl") for number in (1, 2, 3, 4)]

# One graded series: neither the difficulty nor the score ever falls, and no solution repeats.
mix = {"easy": PER_VOLUME, "medium": PER_VOLUME, "hard": 2 * PER_VOLUME}
series = list(sb.generate_campaign(mix, sizes=(10, 10), seed="first edition"))
for index, path in enumerate(volumes):
    path.write_text(sb.dumps(series[index * PER_VOLUME : (index + 1) * PER_VOLUME], "jsonl"))

# The editor turns down the two puzzles of each volume that have the largest regions.
# A record's board has a letter for each cell, which names its region. `replace` counts from 1.
for path in volumes:
    table = pd.read_json(path, lines=True)
    largest_region = table["board"].map(lambda letters: max(Counter(letters).values()))
    sb.replace(path, largest_region.nlargest(2).index + 1, exclude=volumes)

# A year later, the fifth volume goes on from where the fourth ended.
fifth = sb.generate_campaign({"expert": PER_VOLUME}, after=volumes, seed="volume 5")
Path("volume-5.jsonl").write_text(sb.dumps(fifth, "jsonl"))

shelf = {number: pd.read_json(f"volume-{number}.jsonl", lines=True) for number in range(1, 6)}
table = pd.concat(shelf, names=["volume", "place"])
print(table.groupby(["volume", "difficulty"])["score"].agg(["count", "min", "max"]))
