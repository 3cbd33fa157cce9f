"""The files of `starbattle site`. tests/play/test_daily_site.py plays them."""

import datetime
import gzip
import json
import re
import shutil
from html.parser import HTMLParser
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import pytest
from helpers import run
from PIL import Image

import starbattle as sb
from starbattle.language import catalogue_of
from starbattle.site import days as site_days
from starbattle.site.pages import Pages
from starbattle.site.publisher import Publisher

ATOM = {"": "http://www.w3.org/2005/Atom"}


@pytest.fixture(scope="module")
def calendars(tmp_path_factory):
    folder = tmp_path_factory.mktemp("calendars")
    for name, size, seed in (("a", 7, "top-secret"), ("b", 8, "hush-hush"), ("c", 7, "other")):
        flags = f"--calendar 2027-01-04 --count 4 --size {size} --seed {seed} --workers 1".split()
        assert run("generate", *flags, "-o", folder / f"{name}.jsonl").returncode == 0
    return folder


@pytest.fixture(autouse=True)
def _beside_the_calendars(calendars, tmp_path, monkeypatch):
    shutil.copytree(calendars, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def build(*arguments, until="2027-01-05", status=0):
    result = run("site", "-o", "www", "--until", until, *arguments)
    assert result.returncode == status, result.stderr
    return result.stderr


def files():
    paths = filter(Path.is_file, Path("www").rglob("*"))
    return {path.relative_to("www").as_posix(): path.read_bytes() for path in paths}


class Parsed(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(Path("www", path).read_text(encoding="utf-8"))
        self.meta = {tag.get("property"): tag.get("content") for _, tag in self.tags}

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.slow
def test_no_file_holds_a_seed_or_a_later_day_even_after_a_longer_build():
    build("a.jsonl", "b.jsonl", until="2027-01-07")
    Path("www/2027-01-07/notes.txt").write_text("mine")
    build("a.jsonl", "b.jsonl")
    everything = b"".join(files().values())
    assert [name for name in files() if name[:10] in ("2027-01-06", "2027-01-07")] == [
        "2027-01-07/notes.txt"
    ]
    for name in ("a.jsonl", "b.jsonl"):
        records = list(map(json.loads, Path(name).read_text().splitlines()))
        for secret in (records[0]["pack_seed"], *(record["seed"] for record in records)):
            assert str(secret).encode() not in everything
        for puzzle in sb.load_pack(name):
            is_due = puzzle.label <= "2027-01-05"
            assert (sb.dumps(puzzle).encode() in everything) == is_due
            assert (puzzle.label.encode() in everything) == is_due


@pytest.mark.parametrize(("utc", "last"), [("09:59", "2027-01-04"), ("10:00", "2027-01-05")])
def test_the_last_day_is_the_latest_date_on_earth(utc, last):
    now = datetime.datetime.fromisoformat(f"2027-01-04T{utc}Z")
    with mock.patch.object(site_days, "datetime", **{"datetime.now": now.astimezone}):
        assert run("site", "a.jsonl", "-o", "www").returncode == 0
    assert max(Path("www").glob("2027-*")).name == last


def test_building_again_leaves_earlier_days_as_they_were():
    build("a.jsonl")
    days = {name: Path("www", name).stat().st_ino for name in files() if name.startswith("2027")}
    before = files()
    Path("a.jsonl").rename("renamed.jsonl")
    build("b.jsonl", "renamed.jsonl", "renamed.jsonl", "c.jsonl", until="2027-01-06")
    after = files()
    for name, inode in days.items():
        assert (after[name], Path("www", name).stat().st_ino) == (before[name], inode)
    pages = sorted(path.stem for path in Path("www/2027-01-06").glob("*.html"))
    assert pages == ["7x7", "7x7-2", "8x8"]
    assert "leaves out 6 pages" in build("b.jsonl", until="2027-01-06")
    assert files().keys() == after.keys()


def test_a_published_day_gets_another_puzzle_only_by_force():
    build("a.jsonl")
    before = files()
    assert "has another puzzle" in build("c.jsonl", status=2)
    assert files() == before
    build("c.jsonl", "--force")
    forced = files()
    shutil.rmtree("www")
    build("c.jsonl")
    assert forced == files() != before


@pytest.mark.parametrize(
    "name", ["index.html", "site.js", "site.css", "feed.xml", "2027-01-05/7x7.png", "2027-01-05"]
)
def test_someone_elses_file_stops_the_build_before_it_writes(name):
    Path("www", name).parent.mkdir(parents=True)
    Path("www", name).write_text("mine")
    assert Path(name).name in build("a.jsonl", status=2)
    assert files() == {name: b"mine"}


def test_a_title_stays_text_in_the_pages_the_tags_and_the_feed():
    title = "</script><b x='1'>\"R&D\" ]]> {{head}} <!-- \u661f\x07"
    text = title.replace("\x07", "\ufffd")
    build("a.jsonl", "--title", title, "--url", "https://example.com/my games", "--language", "de")
    heading, day = (
        f"{text} · 5. Januar 2027 · 7\u00d77",
        "https://example.com/my%20games/2027-01-05",
    )
    for path in ("index.html", "archive.html", "2027-01-05/7x7.html"):
        page = Parsed(path)
        assert text in page.texts
        assert "b" not in dict(page.tags)
    assert heading in page.texts
    assert [page.meta[f"og:{key}"] for key in ("title", "url", "image")] == [
        heading,
        f"{day}/7x7.html",
        f"{day}/7x7.png",
    ]
    with Image.open("www/2027-01-05/7x7.png") as picture:
        assert picture.size == tuple(int(page.meta[f"og:image:{n}"]) for n in ("width", "height"))
    feed = ElementTree.parse("www/feed.xml")
    assert feed.findtext("title", namespaces=ATOM) == text
    newest, oldest = feed.findall("entry", ATOM)
    assert newest.findtext("title", namespaces=ATOM) == heading
    assert newest.find("link", ATOM).get("href") == f"{day}/7x7.html"
    assert newest.findtext("updated", namespaces=ATOM) == "2027-01-05T00:00:00+14:00"
    assert newest.findtext("id", namespaces=ATOM) != oldest.findtext("id", namespaces=ATOM)


@pytest.mark.slow
def test_a_day_loads_under_100_kb_with_thirty_years_of_three_calendars(puzzle):
    dates = [datetime.date(2027, 1, 1) + datetime.timedelta(day) for day in range(30 * 365)]
    names = "8x8", "10x10", "14x14"
    days = {site_days.Place(date, name): puzzle for date in dates for name in names}
    pages = Pages(days, Publisher("Stars", "", catalogue_of("de")))
    of_days = pages.of_days()
    texts = dict([next(of_days), next(of_days), *pages.shared()])
    page = texts["2027-01-01/8x8.html"]
    loaded = [texts[name] for name in re.findall(r'="\.\./([^"?]+\.(?:js|css))', page)]
    assert len(loaded) == 4
    assert sum(len(gzip.compress(text.encode())) for text in (page, *loaded)) < 100_000


def test_a_site_before_its_first_day_has_no_puzzle_and_says_when():
    assert "the first puzzle is for 2027-01-04" in build("a.jsonl", until="2026-01-01")
    assert "There is no puzzle yet. Come back soon." in Parsed("index.html").texts
    assert "the last 7x7 is for 2027-01-07" in build("a.jsonl", until="2026-12-31")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("a.jsonl --until 2027-02-30", "--until must be a real date"),
        ("a.jsonl --url example.com", "--url is the address"),
        ("a.jsonl --url https://example.com/?page=1", "--url is the address"),
        ("a.jsonl --title=", "--title is empty"),
        ("a.jsonl -o .", "would give away every day"),
        ("a.jsonl plain.txt", "plain.txt: puzzle 1 has no label"),
        ("twice.jsonl", "a second puzzle for 2027-01-04"),
        ("a.jsonl missing.jsonl", "missing.jsonl"),
        ("empty.jsonl", "empty.jsonl"),
        ("damaged.jsonl", "damaged.jsonl"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(arguments, said):
    pack = Path("a.jsonl").read_text()
    Path("plain.txt").write_text(sb.dumps(next(iter(sb.load_pack("a.jsonl")))))
    for name, text in {"twice": pack * 2, "empty": "", "damaged": pack[:-40]}.items():
        Path(f"{name}.jsonl").write_text(text)
    assert said in build(*arguments.split(), status=2)
    assert not list(Path().rglob("*.html"))
