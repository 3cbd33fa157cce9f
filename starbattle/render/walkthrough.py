"""Solves as one HTML page, with a picture for each step."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from .._support.words import counted
from ..board.cells import Cell
from ..board.grid import Board
from ..board.rules import rule_text
from ..explanation.names import NOTATION
from ..explanation.solve import Passage
from ..explanation.step import Step
from ..techniques.catalogue import CATALOGUE
from .scene import board_scene
from .step_scene import STEP_WALL, positions, step_scene
from .svg import description, scene_svg

_STYLE = """
body { font: 17px/1.5 system-ui, sans-serif; color: #20242c; background: #fff;
       max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
section { display: flex; flex-wrap: wrap; gap: 0 2rem; align-items: center; padding: 1rem 0;
          border-top: 1px solid #ddd; break-inside: avoid }
section div { flex: 1 1 16rem }
svg { max-width: 100%; height: auto }
h2 { font-size: 1rem; margin: 0 }
dt { font-weight: 600 }
dd { margin: 0 0 0.4rem }
"""
_KEY = (
    f"{NOTATION} Each region shows its letter. The bright cells are the ones that a step rests "
    "on, and blue marks are what it adds. Dashed boxes are 2x2 blocks. Red stars and crosses are "
    "only supposed: they show what would follow from a star that turns out to be wrong. In a sum, "
    "green is added and red is taken away, and a number in a cell says how often it is left over."
)


class Solve(NamedTuple):
    board: Board
    passages: Sequence[Passage]
    solution: Sequence[Cell]

    @property
    def title(self) -> str:
        steps = counted(self.passages[-1].last if self.passages else 0, "step")
        return f"A {self.board.size}x{self.board.size} Star Battle in {steps}"


def _section(picture: str, heading: str, paragraphs: Iterable[str]) -> str:
    text = "".join(f"<p>{escape(part)}</p>" for part in paragraphs)
    return f"<section>{picture}<div><h2>{heading}</h2>{text}</div></section>"


def _glossary(steps: Sequence[Step]) -> str:
    used = {step.technique for step in steps}
    entries = (
        f"<dt>{each.name}</dt><dd>{escape(each.summary)}</dd>"
        for each in CATALOGUE
        if each.name in used
    )
    return f"<dl>{''.join(entries)}</dl>"


def _parts(solve: Solve, number: int) -> Iterator[str]:
    board, steps = solve.board, [passage.step for passage in solve.passages]
    cell = 40 if board.size <= 14 else 30
    opening = scene_svg(board_scene(board, wall=STEP_WALL, labelled=True), cell, description(board))
    yield f'<h1 id="puzzle-{number}">{solve.title}</h1><p>{rule_text(board)}</p><p>{_KEY}</p>'
    yield f"<section>{opening}<div><h2>The techniques used</h2>{_glossary(steps)}</div></section>"
    for passage, (step, stars, dots) in zip(solve.passages, positions(steps), strict=True):
        picture = scene_svg(step_scene(board, step, stars, dots), cell, passage.heading)
        yield _section(picture, passage.heading, step.paragraphs())
    solved = board_scene(board, wall=STEP_WALL)
    solved.add_stars(solve.solution)
    is_stuck = sum(len(step.stars) for step in steps) < len(solve.solution)
    remark = "No technique makes progress from here." if is_stuck else "Every star is placed."
    yield _section(scene_svg(solved, cell, "The solution"), "The solution", [remark])


def _index(solves: Sequence[Solve]) -> str:
    links = (
        f'<li><a href="#puzzle-{n}">{solve.title}</a></li>' for n, solve in enumerate(solves, 1)
    )
    return f"<nav><h1>Puzzles</h1><ol>{''.join(links)}</ol></nav>\n" if len(solves) > 1 else ""


def walkthrough_html(solves: Sequence[Solve]) -> str:
    body = "\n".join(part for n, solve in enumerate(solves, 1) for part in _parts(solve, n))
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Star Battle walkthrough</title><style>{_STYLE}</style></head>\n"
        f"<body>{_index(solves)}<main>\n{body}\n</main></body></html>\n"
    )
