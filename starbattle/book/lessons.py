"""The pages that teach: the rules, a worked example, tips, and each puzzle's hint."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._support.deadline import Deadline
from ..board.grid import has_free_cells, has_voids
from ..explanation.solve import explain_by
from ..explanation.step import revealed_star
from ..generate import generate_puzzle
from ..language.messages import rules_of
from ..puzzle import Puzzle
from ..render.scene import Scene, board_scene
from ..render.step_scene import positions
from ..techniques.catalogue import CONFINEMENT, TECHNIQUES
from .design import Design
from .grids import Item
from .pictures import Moment, illustrated, shown
from .typeset import Block, Page, flow, heading, paragraph

_EXAMPLE_SIZES = {1: 5, 2: 9, 3: 12, 4: 17, 5: 21, 6: 25}
_EXAMPLE_SEED = "worked example"
_EXAMPLE_STEPS = 5
_SAMPLED = 20  # So many puzzles of each hardest technique are searched for the tips' pictures.
_TIPPED = TECHNIQUES[CONFINEMENT:]


class Lessons(NamedTuple):
    """What a book teaches, whatever its layout."""

    example: Puzzle
    #: For each technique that the puzzles need: where it is seen earliest in a solve.
    tips: dict[str, tuple[int, Moment]]
    hints: list[Moment]
    #: Which kinds of board the book has, as its rules and its key take them.
    kinds: dict[str, bool]


def _moments(puzzle: Puzzle, design: Design) -> list[Moment]:
    steps = explain_by(puzzle.board, Deadline(), design.language, simplest=True)
    return [Moment(puzzle.board, *position) for position in positions(steps)]


def key_moment(puzzle: Puzzle, moments: Sequence[Moment], design: Design) -> Moment:
    """Where a solver gets stuck: the first use of the hardest technique."""
    stars = [cell for moment in moments for cell in moment.step.stars]
    if moments and len(stars) + len(puzzle.board.given) == len(puzzle.solution):
        return max(moments, key=lambda moment: TECHNIQUES.index(moment.step.technique))
    dots = [cell for moment in moments for cell in moment.step.dots]
    given = next(cell for cell in puzzle.solution if cell not in (*stars, *puzzle.board.given))
    return Moment(puzzle.board, revealed_star(given, design.language), stars, dots)


def _tips(uses: Iterable[tuple[int, Moment]]) -> dict[str, tuple[int, Moment]]:
    earliest = sorted(uses, key=lambda use: (len(use[1].stars), len(use[1].step.text)))
    tips = {moment.step.technique: (number, moment) for number, moment in reversed(earliest)}
    return {name: tips[name] for name in TECHNIQUES if name in tips and name in _TIPPED}


def _kinds_among(items: Sequence[Item]) -> dict[str, bool]:
    boards = [item.puzzle.board for item in items]
    return {
        "regions": not all(board.shapeless for board in boards),
        "shapeless": any(board.shapeless for board in boards),
        "free": any(has_free_cells(board) and not board.shapeless for board in boards),
        "voids": any(map(has_voids, boards)),
        "given": any(board.given for board in boards),
    }


def brief_rules(items: Sequence[Item], design: Design) -> Block:
    """The rules for the top of a sheet: the line that all its puzzles share, or else the book's."""
    texts = {design.language.text(rules_of(item.puzzle.board)) for item in items}
    # Only the first two paragraphs of a book's rules are used, since the last is advice.
    general = " ".join(design.say("rules", **_kinds_among(items)).split("\n")[:2])
    return paragraph(texts.pop() if len(texts) == 1 else general, design.small_text, design.width)


def lessons_for(items: Sequence[Item], design: Design) -> Lessons:
    hints, kinds = design.hints, _kinds_among(items)
    [(usual, _)] = Counter(item.puzzle.board.stars for item in items).most_common(1)
    stars = min(usual, max(_EXAMPLE_SIZES))
    example = generate_puzzle(
        size=_EXAMPLE_SIZES[stars],
        stars=stars,
        difficulty="easy",
        shapeless=not kinds["regions"],
        seed=_EXAMPLE_SEED,
    )
    sampled: Counter[str | None] = Counter()
    uses, key_moments = [], []
    for item in items:
        sampled[item.puzzle.rating.technique] += 1
        is_sampled = sampled[item.puzzle.rating.technique] <= _SAMPLED
        moments = _moments(item.puzzle, design) if hints or is_sampled else []
        if is_sampled:
            uses += [(item.number, moment) for moment in moments]
        if hints:
            key_moments.append(key_moment(item.puzzle, moments, design))
    return Lessons(example, _tips(uses), key_moments, kinds)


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

    has_regions = not puzzle.board.shapeless
    lead = design.say("example_lead", stars=puzzle.board.stars, regions=has_regions)
    moments = _moments(puzzle, design)[:_EXAMPLE_STEPS]
    steps = [shown(design, each, design.say("step", number=n)) for n, each in enumerate(moments, 1)]
    return [
        heading(design, design.say("example")),
        paragraph(
            f"{lead} {design.say('key', regions=has_regions)}", design.text, design.width, after=1
        ),
        *itertools.chain(*steps),
        *illustrated(
            design, puzzle.board.size, answer, design.say("answer"), design.say("carry_on")
        ),
    ]


def _tip(design: Design, name: str, number: int, moment: Moment) -> list[Block]:
    title, advice = design.say(f"tip.{name}", shapeless=moment.board.shapeless).partition("\n")[::2]
    return shown(design, moment, title, f"{advice} {design.say('from_puzzle', number=number)}")


def teaching_pages(design: Design, lessons: Lessons) -> Iterator[Page]:
    rules = [
        paragraph(rule, design.text, design.width)
        for rule in design.say("rules", **lessons.kinds).split("\n")
    ]
    blocks = [heading(design, design.say("the_rules")), *rules, *_example(design, lessons.example)]
    yield from flow(design.say("how_to_play"), blocks, design.height)
    if tips := [_tip(design, name, *use) for name, use in lessons.tips.items()]:
        yield from flow(design.say("tips"), itertools.chain(*tips), design.height)


def hint_pages(design: Design, items: Sequence[Item], lessons: Lessons) -> Iterator[Page]:
    opening = f"{design.say('hints_lead')} {design.say('key', regions=lessons.kinds['regions'])}"
    hints = [
        shown(design, moment, design.say("number", number=item.number))
        for item, moment in zip(items, lessons.hints, strict=True)
    ]
    lead = paragraph(opening, design.text, design.width, after=1)
    return flow(design.say("hints"), itertools.chain([lead], *hints), design.height)
