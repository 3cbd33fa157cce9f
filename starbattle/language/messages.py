"""A message is an id and some values, all plain JSON. docs/languages.md lists their kinds."""

from collections.abc import Iterator, Set
from typing import Any, TypeAlias

from ..board.grid import Board, has_voids, is_draft
from ..board.units import Unit

Message: TypeAlias = dict[str, Any]


def _plain(value: Any) -> Any:
    if isinstance(value, Unit):
        return {"kind": value.kind, "index": value.number}
    if isinstance(value, Set):
        value = sorted(value)
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def message(id: str, **values: Any) -> Message:
    """A message with its values as plain JSON. Pass even a single cell or unit in a list."""
    return {"id": id, "values": {name: _plain(value) for name, value in values.items()}}


def regions_in(value: Any) -> Iterator[int]:
    """The regions that a message names."""
    if isinstance(value, dict) and value.get("kind") == "region":
        yield value["index"]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from regions_in(each)


def rules_of(board: Board) -> Message:
    return message(
        "rules",
        stars=board.stars,
        shapeless=board.shapeless,
        draft=is_draft(board),
        voids=has_voids(board),
        given=len(board.given),
    )
