"""The browser game, as one self-contained HTML file. See docs/game.md."""

from .page import MAX_PUZZLES, game_html

__all__ = ["MAX_PUZZLES", "game_html"]
