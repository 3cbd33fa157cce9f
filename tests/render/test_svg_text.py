"""Whatever a catalogue holds, a picture with its words is still XML."""

import json
from xml.etree import ElementTree

from helpers import ROOT, UNIQUE, run

import starbattle as sb


def test_control_codes_in_a_catalogue_leave_the_svg_well_formed(tmp_path):
    entries = json.loads((ROOT / "starbattle/language/en.json").read_bytes())
    spoilt = {id: f"\x00\x1b\x0c\uffff{text}" for id, text in entries.items()} | {"locale": "en"}
    (catalogue := tmp_path / "words.json").write_text(json.dumps(spoilt))
    picture = tmp_path / "hint.svg"
    result = run("hint", sb.dumps(UNIQUE), f"--language={catalogue}", f"--output={picture}")
    assert result.returncode == 0 and "\x1b" not in result.stdout
    assert "\\x1b" in "".join(ElementTree.parse(picture).getroot().itertext())
