"""The pages that teach: the rules, a worked example, tips, and each puzzle's hint."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._support.words import counted
from ..explanation.solve import explain
from ..explanation.step import revealed_star
from ..generate import generate_puzzle
from ..puzzle import Puzzle
from ..render.scene import Scene, board_scene
from ..render.step_scene import positions
from ..techniques.catalogue import TECHNIQUES
from .design import Design
from .grids import Item
from .pictures import Moment, illustrated, shown
from .typeset import Block, Page, flow, heading, paragraph

_EXAMPLE_SIZES = {1: 5, 2: 9, 3: 12, 4: 17, 5: 21, 6: 25}
_EXAMPLE_SEED = "worked example"
_EXAMPLE_STEPS = 5
_SAMPLED = 20  # So many puzzles of each hardest technique are searched for the tips' pictures.
_KEY = (
    "In the pictures, regions are lettered, and r2c5 means row 2, column 5. An open cell has no "
    "mark yet. Each step rests on the shaded cells, and its new dots are ringed."
)
_RULES = (
    "The thick lines cut each grid into regions. Place stars so that every row, every column and "
    "every region holds the number of stars shown above the grid.",
    "Stars never touch one another, not even at a corner.",
    "Every puzzle has exactly one answer. Put a dot in each cell that cannot hold a star: the "
    "dots will show you where the stars must go.",
)
_TIPS = {
    "confinement": ("Look for a region in one line", "Such a region takes that line's stars."),
    "placement": ("Start small", "A cramped region or line has few ways to hold its stars."),
    "bands": ("Count regions against lines", "Two regions inside two rows take all their stars."),
    "test_square": ("Test a square", "Imagine a star on a cell, and see what room it leaves."),
    "blocks": ("Think in blocks", "A 2x2 block holds one star at most."),
    "chain": ("Follow a short chain", "Imagine a star, and follow the stars that it forces."),
    "sums": ("Add it all up", "Lines and regions hold known numbers, so they can be subtracted."),
    "trial": ("Follow a long chain", "In pencil, follow a supposed star as far as it goes."),
}


class Lessons(NamedTuple):
    """What a book teaches, whatever its layout."""

    example: Puzzle
    #: For each technique that the puzzles need: where it is seen earliest in a solve.
    tips: dict[str, tuple[int, Moment]]
    hints: list[Moment]


def _moments(puzzle: Puzzle) -> list[Moment]:
    return [Moment(puzzle.board, *position) for position in positions(explain(puzzle))]


def key_moment(puzzle: Puzzle, moments: Sequence[Moment]) -> Moment:
    """Where a solver gets stuck: the first use of the hardest technique."""
    if key := next((m for m in moments if m.step.technique == puzzle.rating.technique), None):
        return key
    stars = [cell for moment in moments for cell in moment.step.stars]
    dots = [cell for moment in moments for cell in moment.step.dots]
    given = next(cell for cell in puzzle.solution if cell not in stars)
    return Moment(puzzle.board, revealed_star(given), stars, dots)


def _tips(uses: Iterable[tuple[int, Moment]]) -> dict[str, tuple[int, Moment]]:
    earliest = sorted(uses, key=lambda use: (len(use[1].stars), len(use[1].step.text)))
    tips = {moment.step.technique: (number, moment) for number, moment in reversed(earliest)}
    return {name: tips[name] for name in TECHNIQUES if name in tips and name in _TIPS}


def lessons_for(items: Sequence[Item], hints: bool) -> Lessons:
    [(usual, _)] = Counter(item.puzzle.board.stars for item in items).most_common(1)
    stars = min(usual, max(_EXAMPLE_SIZES))
    example = generate_puzzle(
        size=_EXAMPLE_SIZES[stars], stars=stars, difficulty="easy", seed=_EXAMPLE_SEED
    )
    sampled: Counter[str | None] = Counter()
    uses, key_moments = [], []
    for item in items:
        sampled[item.puzzle.rating.technique] += 1
        is_sampled = sampled[item.puzzle.rating.technique] <= _SAMPLED
        moments = _moments(item.puzzle) if hints or is_sampled else []
        if is_sampled:
            uses += [(item.number, moment) for moment in moments]
        if hints:
            key_moments.append(key_moment(item.puzzle, moments))
    return Lessons(example, _tips(uses), key_moments)


def _example(design: Design, puzzle: Puzzle) -> list[Block]:
    def answer(wall: float, grid: float) -> Scene:
        scene = board_scene(
            puzzle.board,
            wall=wall,
            grid=grid,
            colour=design.colour,
            labelled=True,
            clutter=dict.fromkeys(puzzle.solution, 1),
        )
        scene.add_stars(puzzle.solution, "#000000")
        return scene

    lead = f"This puzzle has {counted(puzzle.board.stars, 'star')} in each row, column and region."
    moments = _moments(puzzle)[:_EXAMPLE_STEPS]
    steps = [shown(design, moment, f"Step {n}") for n, moment in enumerate(moments, 1)]
    ending = "Carry on in the same way, and you reach the answer."
    return [
        heading(design, "A worked example"),
        paragraph(f"{lead} {_KEY}", design.text, design.width, after=1),
        *itertools.chain(*steps),
        *illustrated(design, puzzle.board.size, answer, "The answer", ending),
    ]


def teaching_pages(design: Design, lessons: Lessons) -> Iterator[Page]:
    rules = [paragraph(rule, design.text, design.width) for rule in _RULES]
    blocks = [heading(design, "The rules"), *rules, *_example(design, lessons.example)]
    yield from flow("How to play", blocks, design.height)
    tips = [
        shown(design, moment, _TIPS[name][0], f"{_TIPS[name][1]} From puzzle {number}:")
        for name, (number, moment) in lessons.tips.items()
    ]
    if tips:
        yield from flow("Tips", itertools.chain(*tips), design.height)


def hint_pages(design: Design, items: Sequence[Item], lessons: Lessons) -> Iterator[Page]:
    opening = f"Each hint shows the puzzle at its hardest step, with the marks made so far. {_KEY}"
    hints = [
        shown(design, moment, f"No. {item.number}")
        for item, moment in zip(items, lessons.hints, strict=True)
    ]
    lead = paragraph(opening, design.text, design.width, after=1)
    return flow("Hints", itertools.chain([lead], *hints), design.height)
