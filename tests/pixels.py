"""Reads boards back from pictures, knowing nothing of how they were drawn."""

import numpy as np

import starbattle as sb
from starbattle.formats.reading.walls import regions_within

DARK = 90


def runs(flags):
    edges = np.flatnonzero(np.diff(np.concatenate([[0], flags.astype(int), [0]])))
    return list(zip(edges[::2], edges[1::2], strict=True))


def frames(grey, least):
    """The dark square outlines on a page, in reading order, as (top, left, side)."""
    dark, found = grey < DARK, []
    for top in np.flatnonzero(dark.sum(axis=1) >= least):
        for left, right in runs(dark[top]):
            side = right - left
            is_new = not any(t <= top <= t + s + 2 and x - 2 <= left <= x + s for t, x, s in found)
            if side >= least and is_new and dark[top : top + side - 2, left + 1].all():
                found.append((top, left, side))
    return found


def read_board(grey, frame, size, stars):
    """The board inside a frame, and the cells that hold a star."""
    top, left, side = frame
    wall = min(runs(row < DARK)[0][1] for row in grey[top + 2 : top + side - 2, left + 1 :]) + 1
    cell = (side - wall) / size

    def is_dark(y, x):
        return grey[int(top + wall / 2 + y * cell), int(left + wall / 2 + x * cell)] < DARK

    right = np.array([[is_dark(r + 0.5, c) for c in range(1, size)] for r in range(size)])
    below = np.array([[is_dark(r, c + 0.5) for c in range(size)] for r in range(1, size)])
    starred = tuple((r, c) for r in range(size) for c in range(size) if is_dark(r + 0.5, c + 0.5))
    return sb.Board(regions_within(right, below), stars), starred
