"""Boards inside a program, a solver's data file or an XML document."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree import ElementTree

from ...errors import InputError
from ..reading.found import Found, Item
from ..reading.literals import MAX_NESTING, parse_literals
from ..reading.text import Line, Lines
from .trees import Context, boards_in, star_counts_in

MAX_SOURCE = 5_000_000
_WEB_PAGE = "this is a web page, which is not read: give the puzzle's link, or a screenshot"

# A line that only a program would have: a declaration, a /* comment, or an assignment.
SOURCE_START = re.compile(
    r"""(?:import|from|export|const|let|var|letting|given|def|class|function|interface|type|func)\s
    .{0,500}?(?:[=;:{("']|\bbe\b|\bimport\b)
    |/\*|[\w.]{1,99}\s*(?::[^=]{1,99})?=\s*(?:[\[({"']|\S{1,99};|[\w.]{1,99}\()|letting\s
    |package\ [a-z]\w*$""",
    re.VERBOSE,
)


def _rest(lines: Lines) -> list[Line]:
    """All the lines to come, without taking them."""
    rest, length = [], 0
    for line in lines.upcoming():
        rest.append(line)
        length += len(line.text)
        if length > MAX_SOURCE:
            lines.skip_all()
            raise InputError(
                f"the file is over {MAX_SOURCE:,} characters: split it", code="too_large"
            )
    return rest


def guess_in_source(lines: Lines, above: Sequence[Line]) -> list[Item] | None:
    """The boards in the rest of a program, which is left unread if it holds none."""
    if lines.is_searched or not SOURCE_START.match(lines.head):
        return None
    lines.is_searched = True
    try:
        tree = parse_literals("\n".join(line.text for line in [*above, *_rest(lines)]))
        items = _with_stars(list(boards_in(tree, Context(trusts_keys=False))), star_counts_in(tree))
    except InputError as error:
        items = [error]
    if items:
        lines.skip_all()
    return items or None


def _with_stars(items: list[Item], counts: set[int]) -> list[Item]:
    """Give every board the star count that the program names, if it names just one anywhere."""
    if len(counts) != 1 or any(isinstance(item, Found) and item.stars for item in items):
        return items
    return [item._replace(stars=min(counts)) if isinstance(item, Found) else item for item in items]


def _tree(element: ElementTree.Element, depth: int = 0) -> dict[str, Any]:
    """An XML element as nested dicts and lists, which `boards_in` can search like JSON."""
    if depth > MAX_NESTING:
        raise InputError(f"the XML is nested over {MAX_NESTING} deep: flatten it", code="too_large")
    children: dict[str, list[Any]] = {}
    for child in element:
        is_text = not len(child) and not child.attrib
        value = (child.text or "").strip() if is_text else _tree(child, depth + 1)
        children.setdefault(child.tag, []).append(value)
    texts = {tag: v[0] for tag, v in children.items() if len(v) == 1 and isinstance(v[0], str)}
    return {**element.attrib, **children, **texts}


def guess_in_xml(lines: Lines, above: Sequence[Line]) -> Iterator[Item] | None:
    return _read_xml(lines) if re.match(r"<(?:\?xml|!|\w+(?:\s+[\w:-]+=|>))", lines.head) else None


def _read_xml(lines: Lines) -> Iterator[Item]:
    text = "\n".join(line.text for line in _rest(lines))
    lines.skip_all()
    is_page = re.search(r"<(?:!doctype html|html|head|body|div)\b", text[:2000], re.I)
    if "<!ENTITY" in text:
        raise InputError("XML entities are not read: remove the DOCTYPE", code="cannot_read")
    try:
        root = ElementTree.fromstring(text)
    except (ElementTree.ParseError, ValueError) as error:
        if is_page:
            raise InputError(_WEB_PAGE, code="no_puzzle") from None
        raise InputError(f"the XML is cut off or damaged ({error})", code="damaged") from None
    items = list(boards_in(_tree(root), Context(trusts_keys=False)))
    if is_page and not items:
        raise InputError(_WEB_PAGE, code="no_puzzle")
    yield from items or [
        InputError("this XML holds no grid, and no regions as lists of cells", code="no_puzzle")
    ]
