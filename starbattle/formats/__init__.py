"""Boards as text, in and out. See docs/formats.md."""

from .load_and_dump import dumps, iter_boards, load, load_pack, loads

__all__ = ["dumps", "iter_boards", "load", "load_pack", "loads"]
