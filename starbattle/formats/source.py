"""Boards inside a program, a solver's data file or an XML document."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree import ElementTree

from ..errors import InputError
from .reading.literals import MAX_NESTING, parse_literals
from .reading.text import Line, Lines
from .reading.trees import Context, Item, boards_in

MAX_SOURCE = 5_000_000

SOURCE_START = re.compile(
    r"""(?:import|from|export|const|let|var|letting|given|def|class|function|interface|type)\s
    .{0,500}?(?:[=;:{("']|\bbe\b|\bimport\b)
    |/\*|[\w.]{1,99}\s*(?::[^=]{1,99})?=\s*(?:[\[({"']|\S{1,99};|[\w.]{1,99}\()|letting\s""",
    re.VERBOSE,
)


def _rest(lines: Lines) -> list[Line]:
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


def boards_in_source(lines: Lines, above: Sequence[Line]) -> list[Item]:
    """The boards in the rest of a text, which is left unread if it holds none."""
    text = "\n".join(line.text for line in [*above, *_rest(lines)])
    try:
        items = list(boards_in(parse_literals(text), Context(trusts_keys=False)))
    except InputError as error:
        items = [error]
    if items:
        lines.skip_all()
    return items


def begins_xml(lines: Lines) -> bool:
    return bool(re.match(r"<(?:\?xml|!|\w+(?:\s+[\w:]+=|>))", lines.head))


def _tree(element: ElementTree.Element, depth: int = 0) -> dict[str, Any]:
    if depth > MAX_NESTING:
        raise InputError(f"the XML is nested over {MAX_NESTING} deep: flatten it", code="too_large")
    children: dict[str, list[Any]] = {}
    for child in element:
        is_text = not len(child) and not child.attrib
        value = (child.text or "").strip() if is_text else _tree(child, depth + 1)
        children.setdefault(child.tag, []).append(value)
    texts = {tag: v[0] for tag, v in children.items() if len(v) == 1 and isinstance(v[0], str)}
    return {**element.attrib, **children, **texts}


def read_xml(lines: Lines) -> Iterator[Item]:
    text = "\n".join(line.text for line in _rest(lines))
    lines.skip_all()
    if "<!ENTITY" in text:
        raise InputError("XML entities are not read: remove the DOCTYPE", code="cannot_read")
    try:
        root = ElementTree.fromstring(text)
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"the XML is cut off or damaged ({error})", code="damaged") from None
    items = list(boards_in(_tree(root), Context(trusts_keys=False)))
    yield from items or [
        InputError("this XML holds no grid, and no regions as lists of cells", code="no_puzzle")
    ]
