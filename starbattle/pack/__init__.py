"""Many puzzles: in a fixed order, without repeats, on any number of workers."""

from .calendar import generate_calendar
from .campaign import generate_campaign
from .columns import pack_columns
from .replacing import replace
from .stream import generate_pack
from .writing import write_pack

__all__ = [
    "generate_calendar",
    "generate_campaign",
    "generate_pack",
    "pack_columns",
    "replace",
    "write_pack",
]
