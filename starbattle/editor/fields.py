"""The fields of a request from the page, each checked as it is read."""

import json
from typing import Any, TypeVar

from ..board.cells import Cell
from ..board.grid import Labelled
from ..board.units import region_cells
from ..errors import InputError
from .draft import read_draft

_Value = TypeVar("_Value")


class Fields:
    def __init__(self, body: bytes) -> None:
        try:
            self._values: Any = json.loads(body)
        except (ValueError, RecursionError):
            self._values = None
        if not isinstance(self._values, dict):
            raise InputError("the request is not a JSON object: reload the page")

    def get(self, name: str, default: _Value) -> _Value:
        """A field, which has to be of the same type as its default."""
        value = self._values.get(name, default)
        if not isinstance(value, type(default)):
            raise InputError(f"the request's {name} is of the wrong type: reload the page")
        return value

    def draft(self) -> Labelled:
        return read_draft(self.get("line", ""))

    def regions(self, name: str, draft: Labelled) -> list[Cell]:
        """The regions whose letters a field lists, each as one cell, as the library takes them."""
        letters = self.get(name, "")
        regions = zip(draft.labels, region_cells(draft.board), strict=True)
        return [cells[0] for letter, cells in regions if letter in letters]
