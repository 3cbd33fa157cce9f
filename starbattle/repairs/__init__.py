"""Turn a flawed board into a proper puzzle by moving as few cells as can be found."""

from .comparing import matching_regions, moved_cells
from .repairing import offers, repair

__all__ = ["matching_regions", "moved_cells", "offers", "repair"]
