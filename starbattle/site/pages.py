"""The text of a site's pages, and of the scripts and the styles that they share.

A day's page holds nothing of any other day, so it stays the same as the site grows. No file
includes a pack's record, because anyone could make the future puzzles from the seeds in it.
"""

import hashlib
from collections.abc import Iterator, Mapping
from html import escape

from ..play.bundle import bundle, script_json, web_file
from ..play.page import filled_page, game_level, game_style, is_for_the_game
from ..puzzle import Puzzle
from . import preview
from .days import Days, Place, series_index
from .feed import FEED
from .kinds import CODE_MARK, PAGE_MARK
from .publisher import Publisher, markup_text

_SCRIPT, _STYLE, _INDEX = "site.js", "site.css", "days.js"


class Pages:
    def __init__(self, days: Days, publisher: Publisher) -> None:
        self._days, self._publisher = days, publisher
        script = bundle(
            "main.js",
            [publisher.words],
            lambda id: is_for_the_game(id) or id.startswith("site."),
            package="site",
        )
        self._shared = {
            # This is a classic script, because browsers refuse a module in a page that is opened
            # from disk, which is how a publisher previews the site.
            _SCRIPT: f'{CODE_MARK}(() => {{\n"use strict";\n{script}}})();\n',
            _STYLE: CODE_MARK + game_style() + web_file("site.css", "site"),
            _INDEX: _data_script("starbattleSeries", series_index(days)),
        }
        # Each address ends in a hash of the file, so a browser never uses an outdated cached copy.
        self._versioned = {
            name: f"{name}?{hashlib.sha256(text.encode()).hexdigest()[:8]}"
            for name, text in self._shared.items()
        }
        self._game = web_file("page.html")

    def of_days(self) -> Iterator[tuple[str, str]]:
        """The path and the text of each day's puzzle and page."""
        publisher = self._publisher
        for place, puzzle in self._days.items():
            yield place.path(".js"), _puzzle_script(puzzle)
            heading, path = publisher.heading(place, puzzle), place.path(".html")
            head = self._head("../", heading, path, publisher.summary(puzzle), place)
            page = {"kind": "day", "date": str(place.date), "series": place.series}
            scripts = self._scripts("../", page, _INDEX, place.path(".js"))
            yield path, self._filled(self._game, head, scripts)

    def shared(self) -> Iterator[tuple[str, str]]:
        """The path and text of each file that belongs to no day, after any file that it loads."""
        yield from self._shared.items()
        title, _, words = self._publisher
        summary, index = words.say("site.summary"), self._versioned[_INDEX]
        # Links to these pages preview the site's first puzzle. A picture of the latest would reveal
        # it early in the time zones that have not reached its date.
        pictured = next(iter(self._days), None)
        heading = f"{title} \u00b7 {words.say('site.archive')}"
        head = self._head("", heading, "archive.html", summary, pictured)
        scripts = self._scripts("", {"kind": "archive"}, index)
        yield (
            "archive.html",
            (archive := self._filled(web_file("archive.html", "site"), head, scripts)),
        )
        for series in dict.fromkeys([*(place.series for place in self._days), None]):
            path = f"{series}.html" if series else ""
            head = self._head("", title, path, summary, pictured)
            scripts = self._scripts("", {"kind": "front", "series": series}, index)
            front = self._filled(self._game, head, scripts) if self._days else archive
            yield path or "index.html", front

    def _filled(self, template: str, head: str, scripts: str) -> str:
        title, _, words = self._publisher
        page = filled_page(template, words, title=escape(title), head=head, scripts=scripts)
        return markup_text(page)

    def _head(
        self, root: str, heading: str, path: str, summary: str, pictured: Place | None
    ) -> str:
        """The tags of a page's head. A link to the page previews the puzzle at `pictured`.

        `root` is the site's folder relative to the page, and `path` is the page relative to `root`.
        """
        title, url, _ = self._publisher
        tags = {"type": "website", "site_name": title, "title": heading, "description": summary}
        if url:
            tags["url"] = url + path
        if pictured:
            tags["image"] = (url or root) + pictured.path(".png")
            tags |= {"image:width": str(preview.WIDTH), "image:height": str(preview.HEIGHT)}
        feed = f'title="{escape(title)}" href="{root}{FEED}"'
        lines = [
            PAGE_MARK.strip(),
            f"<title>{escape(heading)}</title>",
            f'<meta name="description" content="{escape(summary)}" />',
            *(f'<meta property="og:{key}" content="{escape(tag)}" />' for key, tag in tags.items()),
            '<meta name="twitter:card" content="summary_large_image" />',
            f'<link rel="alternate" type="application/atom+xml" {feed} />',
            f'<link rel="stylesheet" href="{root}{self._versioned[_STYLE]}" />',
        ]
        return "\n    ".join(lines)

    def _scripts(self, root: str, page: Mapping[str, object], *paths: str) -> str:
        title, url, _ = self._publisher
        data = script_json({**page, "root": root or "./", "title": title, "url": url})
        sources = (root + path for path in (*paths, self._versioned[_SCRIPT]))
        return "\n    ".join(
            [
                f'<script id="data" type="application/json">{data}</script>',
                *(f'<script defer src="{source}"></script>' for source in sources),
            ]
        )


def _puzzle_script(puzzle: Puzzle) -> str:
    return _data_script("starbattlePuzzle", game_level(puzzle))


def _data_script(name: str, value: object) -> str:
    """A script that sets a global variable. A page that is opened from disk cannot fetch JSON."""
    return f"{CODE_MARK}window.{name} = {script_json(value)};\n"
