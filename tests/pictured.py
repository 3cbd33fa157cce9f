"""A board of every kind, and marks to put on it, for the tests that read pictures back."""

import functools

import numpy as np

import starbattle as sb

PICTURED_KINDS = {
    "plain": {"size": 5},
    "given": {"size": 7, "given": 2},
    "voids": {"size": 9, "voids": 8},
    "shapeless": {"size": 10, "shapeless": True},
    "islands": {"size": 8, "style": "islands"},
    "symmetric": {"size": 8, "symmetry": "half-turn"},
    "repeated colours": {"size": 14, "voids": 6, "given": 2},
}


@functools.cache
def pictured_puzzle(kind, seed=1):
    return sb.generate_puzzle(**PICTURED_KINDS[kind], difficulty="easy", seed=seed)


def marks_on(board, stream, most_dots=None):
    """Stars and dots, right or wrong, on cells that a player can mark."""
    cells = [
        cell
        for cell, region in np.ndenumerate(board.regions)
        if region != -1 and cell not in board.given
    ]
    stream.shuffle(cells)
    stars = stream.randint(0, board.size)
    dots = stream.randint(0, most_dots or len(cells))
    return tuple(sorted(cells[:stars])), tuple(sorted(cells[stars : stars + dots]))
