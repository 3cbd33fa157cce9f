"""A print-ready puzzle book. See docs/books.md."""

from .design import TRIMS
from .writing import MAX_PUZZLES, USUAL_TITLE, write_book

__all__ = ["MAX_PUZZLES", "TRIMS", "USUAL_TITLE", "write_book"]
