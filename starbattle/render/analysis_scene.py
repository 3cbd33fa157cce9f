"""The picture of an analysis: what logic reaches, what is true beyond it, and what is open."""

import textwrap
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..board.cells import Cell
from ..board.colours import INK, WARNING
from ..board.grid import Labelled, letter_key, shown_letters
from .scene import Label, Scene, Strokes, board_scene, box, centre, star_path
from .step_scene import STEP_WALL, crosses


class Settled(NamedTuple):
    """Cells, by what is known of them. Any other is open."""

    reached_stars: Collection[Cell]
    reached_dots: Collection[Cell]
    further_stars: Collection[Cell]
    further_dots: Collection[Cell]
    #: With no solution, the cells of the units that cannot all be satisfied.
    conflict: Collection[Cell]
    #: The cells of any faults, such as a pocket. Such a cell may also be in a field above.
    faulty: Collection[Cell]
    has_solution: bool


def analysis_scene(drawn: Labelled, settled: Settled, verdict: str, faults: Sequence[str]) -> Scene:
    """The `verdict` says how many solutions there are. It and the `faults` go under the board."""
    board, texts = drawn.board, [verdict, *faults, letter_key(drawn)]
    key = [line for text in texts for line in textwrap.wrap(text, 70)]
    if settled.has_solution:
        key.append("Black: logic reaches it. Red: true, but beyond logic. Blank: open.")
    clutter = dict.fromkeys([*settled.reached_stars, *settled.further_stars], 1)
    scene = board_scene(
        board,
        wall=STEP_WALL,
        labelled=True,
        focus=settled.conflict,
        clutter=clutter,
        letters=shown_letters(drawn),
    )
    frames = [box(c + 0.1, r + 0.1, c + 0.9, r + 0.9) for r, c in sorted(settled.faulty)]
    scene.shapes += [Strokes(frames, WARNING, 0.04)] if frames else []
    scene.add_stars(settled.reached_stars)
    scene.add_dots(settled.reached_dots)
    outlines = [star_path(centre(cell)) for cell in settled.further_stars]
    scene.shapes.append(Strokes([[*path, path[0]] for path in outlines], WARNING, 0.05))
    scene.shapes.append(Strokes(crosses(settled.further_dots), WARNING, 0.045))
    height = min(0.3, 1.8 * board.size / max(map(len, key)))
    for number, line in enumerate(key):
        place = board.size / 2, board.size + 0.35 + 1.4 * height * number
        scene.shapes.append(Label(place, line, INK, height))
    scene.end = board.size + 0.3 + 1.4 * height * len(key)
    return scene
