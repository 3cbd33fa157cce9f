"""The grid, its units, its rules, its symmetries and its geometry."""

from .grid import Board

__all__ = ["Board"]  # Stored pickles look for it here.
