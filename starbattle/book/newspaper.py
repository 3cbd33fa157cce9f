"""The block that a newspaper prints: the date, the rules, the puzzle and the previous answer.

Lengths here are in points. The block is black and white, and as wide as its column.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._support.dates import checked_date
from .._support.words import shown
from ..board.colours import BLACK
from ..errors import InputError
from ..language import Catalogue, message
from ..language.messages import rules_of
from ..puzzle import Puzzle
from ..render.labels import text_width
from ..render.scene import MONO_GRID_WEIGHT, Label, Scene, mono_scene

MM = 72 / 25.4
_POINTS_IN = {"mm": MM, "cm": 10 * MM, "in": 72, "pt": 1, "pc": 12}
_NARROWEST_MM, _WIDEST_MM = 40, 400
#: Newsprint spreads its ink, and loses smaller text and thinner lines than these.
_SMALLEST_TEXT, _THINNEST_LINE = 7, 0.4
#: The height of the text and the side of the answer, as fractions of the column's width.
_TEXT, _ANSWER = 0.032, 0.5
#: The heights of the title and the date, and the distance between lines, in text heights.
_TITLE, _DATE, _LEADING = 1.8, 1.15, 1.35


def column_width(text: str) -> float:
    """A width such as "85mm" or "3.5in", in points. A bare number is in millimetres."""
    match = re.fullmatch(rf"([0-9]{{1,9}}(?:\.[0-9]+)?) ?({'|'.join(_POINTS_IN)})?", text.lower())
    points = float(match[1]) * _POINTS_IN[match[2] or "mm"] if match else 0
    if not _NARROWEST_MM <= round(points / MM, 6) <= _WIDEST_MM:
        raise InputError(
            f"a column is {_NARROWEST_MM} to {_WIDEST_MM} mm wide, not {shown(text)}: "
            f"give a number and one of {', '.join(_POINTS_IN)}, as in 85mm"
        )
    return points


class Block(NamedTuple):
    #: The day's puzzle. Its label is its date, as is the label of `previous`.
    puzzle: Puzzle
    #: The puzzle whose answer is printed. The first day has none.
    previous: Puzzle | None
    title: str
    width: float
    words: Catalogue

    def scene(self) -> Scene:
        """The block, in a scene whose unit is a point."""
        scene, board, say = Scene(0, self.width), self.puzzle.board, self.words.text
        text = max(_TEXT * self.width, _SMALLEST_TEXT)
        level = message(f"difficulty.{self.puzzle.rating.difficulty}")
        caption = say(message("book.caption", level=level, stars=board.stars))
        top = _add_text(scene, self.title, _TITLE * text, 0)
        date, height = str(self.puzzle.label), _DATE * text
        joined = f"{date} \u00b7 {caption}"
        for line in [joined] if text_width(joined) * height <= self.width else [date, caption]:
            top = _add_text(scene, line, height, top)
        top = _add_text(scene, say(rules_of(board)), text, top + text / 3)
        top = _add_board(scene, self.puzzle, self.width, top + text / 2, is_answer=False)
        if self.previous:
            top = _add_text(scene, self._answer_heading(self.previous), text, top + 0.7 * text)
            top = _add_board(
                scene, self.previous, _ANSWER * self.width, top + text / 4, is_answer=True
            )
        scene.below = top - self.width
        return scene

    def _answer_heading(self, previous: Puzzle) -> str:
        today, then = (checked_date("a label", each.label) for each in (self.puzzle, previous))
        is_yesterday = (today - then).days == 1
        return self.words.text(message("book.last_answer", yesterday=is_yesterday, date=str(then)))


def _add_text(scene: Scene, text: str, height: float, top: float) -> float:
    """Add centred lines from `top` down, and return where they end."""
    for line in _lines(text.split(), scene.extent / height):
        middle = scene.extent / 2, top + _LEADING * height / 2
        fitting = min(height, scene.extent / text_width(line))  # One long word has to shrink.
        scene.shapes.append(Label(middle, line, BLACK, fitting))
        top += _LEADING * height
    return top


def _lines(words: Sequence[str], room: float) -> Iterator[str]:
    line = ""
    for word in words:
        if line and text_width(f"{line} {word}") > room:
            yield line
            line = ""
        line = f"{line} {word}".strip()
    if line:
        yield line


def _add_board(scene: Scene, puzzle: Puzzle, side: float, top: float, is_answer: bool) -> float:
    """Add a centred board from `top` down, and return where it ends."""
    cell = side / puzzle.board.size
    wall = max(0.11 * cell, 4 * _THINNEST_LINE)
    inset = mono_scene(
        puzzle.board, wall / cell, max(wall * MONO_GRID_WEIGHT, _THINNEST_LINE) / cell
    )
    inset.add_stars(puzzle.solution if is_answer else (), BLACK)
    scene.add_inset(inset, ((scene.extent - side) / 2, top), side)
    return top + side
