"""The messages of each file in techniques/, in a file of the same name.

Importing a file registers its `@tells` functions, so every file must be imported here.
"""

from . import bands, blocks, chains, counting, fish, leftovers, placement, squares, sums

__all__ = [
    "bands",
    "blocks",
    "chains",
    "counting",
    "fish",
    "leftovers",
    "placement",
    "squares",
    "sums",
]
