"""A site's Atom feed."""

import datetime
import uuid
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from ..board.grid import line_of
from .days import FIRST_TIME_ZONE, Days
from .publisher import Publisher, markup_text

FEED = "feed.xml"
DAYS_IN_FEED = 30


def feed_xml(days: Days, publisher: Publisher, until: datetime.date) -> str:
    """A feed with an entry for each puzzle of the latest days, the newest first."""
    title, url, words = publisher
    dates = sorted({place.date for place in days})[-DAYS_IN_FEED:]
    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": words.tag})
    _add_texts(feed, title=title, id=_id_of(url or title), updated=_start_of([until, *dates][-1]))
    _add_texts(SubElement(feed, "author"), name=title)
    SubElement(feed, "link", rel="self", href=url + FEED)
    SubElement(feed, "link", href=f"{url}index.html")
    for place in (place for place in reversed(list(days)) if place.date in dates):
        puzzle, entry = days[place], SubElement(feed, "entry")
        _add_texts(
            entry,
            title=publisher.heading(place, puzzle),
            # The id leaves out the site's address and title, so that a feed reader does not show
            # old entries as unread when either changes.
            id=_id_of(f"{place.date} {line_of(puzzle.board)}"),
            updated=_start_of(place.date),
            summary=publisher.summary(puzzle),
        )
        SubElement(entry, "link", href=url + place.path(".html"))
        SubElement(entry, "link", rel="enclosure", type="image/png", href=url + place.path(".png"))
    ElementTree.indent(feed)
    return ElementTree.tostring(feed, encoding="unicode") + "\n"


def _add_texts(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = markup_text(text)


def _id_of(name: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, name).urn


def _start_of(date: datetime.date) -> str:
    return datetime.datetime.combine(date, datetime.time(), FIRST_TIME_ZONE).isoformat()
