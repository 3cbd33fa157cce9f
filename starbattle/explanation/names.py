"""What sentences call regions."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from .._support.arguments import whole_number
from ..board.grid import REGION_LETTERS, Board, region_count
from ..errors import InputError

RegionNames: TypeAlias = Sequence[str] | Mapping[int, str]


def region_labels(board: Board, names: RegionNames | None) -> list[str]:
    """A label for each region: its letter, or the caller's word without "the" and "region"."""
    count = region_count(board)
    labels = list(REGION_LETTERS[:count])
    if names is None:
        return labels
    is_whole_list = isinstance(names, Sequence) and len(names) == count
    if not is_whole_list and not isinstance(names, Mapping):
        raise InputError(
            f"region_names must be a list of {count} names, in the order of the numbers in "
            "board.regions, or a dict from those numbers to names"
        )
    for number, name in names.items() if isinstance(names, Mapping) else enumerate(names):
        region = whole_number("a key of region_names", number, 0, count - 1)
        if not isinstance(name, str) or not name.strip():
            raise InputError(f'region_names takes words such as "purple", not {name!r}')
        labels[region] = name.strip().removeprefix("the ").removesuffix(" region")
    return labels
