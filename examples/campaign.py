"""Write levels.json for an app: a hundred levels that grow steadily larger and harder."""

from pathlib import Path

import starbattle as sb

levels = list(sb.generate_campaign(100, sizes=(5, 9), seed="season 1"))
Path("levels.json").write_text(sb.dumps(levels, "json"))
print(f"wrote {len(levels)} levels, scoring {levels[0].rating.score} to {levels[-1].rating.score}")
