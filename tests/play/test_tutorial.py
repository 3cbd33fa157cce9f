"""The course of examples/tutorial.py, as a player meets it."""

import json
import runpy
import subprocess

import pytest
from helpers import ROOT, run

# The techniques of the hints that solve each level, with the option that the game passes.
FOLLOW_THE_HINTS = """
const used = levels.map((level) => {
  const [marks, techniques] = [{ stars: [], dots: [] }, []];
  for (let step; (step = hint(level, marks, { autoDots: true })); ) {
    techniques.push(step.technique);
    marks.stars.push(...step.stars);
    marks.dots.push(...step.dots);
  }
  return techniques;
});
console.log(JSON.stringify(used));
"""


@pytest.mark.slow
def test_each_lesson_is_named_for_a_hint_that_it_gives(kit, visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(ROOT / "examples/tutorial.py"), run_name="__main__")
    levels = json.loads((tmp_path / "tutorial.json").read_bytes())["puzzles"]
    script = f"import {{ hint }} from {json.dumps((kit / 'starbattle.mjs').as_uri())};"
    script += f"const levels = {json.dumps(levels)};{FOLLOW_THE_HINTS}"
    used = subprocess.check_output(["node", "--input-type=module"], input=script.encode())
    for level, techniques in zip(levels, json.loads(used), strict=True):
        assert level["technique"] in techniques
    assert run("play", "tutorial.json", "-o", "course.html").returncode == 0
    page = visit(tmp_path / "course.html")
    page.get_by_role("button", name="Puzzles").click()
    listed = page.locator("dialog[open]").aria_snapshot()
    assert all(name in listed for name in ("Counting", "Bands", "Test square", "Chain"))
