"""Turn a flawed board into a proper puzzle by moving as few cells as can be found."""

from .comparing import matching_regions, moved_cells
from .repairing import repair, repair_by

__all__ = ["matching_regions", "moved_cells", "repair", "repair_by"]
