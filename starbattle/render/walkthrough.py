"""A solve as one HTML page, with a picture for each step."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from .._support.words import counted
from ..board import Board
from ..board.rules import rule_text
from ..explanation.step import Step
from .step_scene import positions, step_scene
from .svg import scene_svg, to_svg

_STYLE = """
body { font: 17px/1.5 system-ui, sans-serif; color: #20242c; background: #fff;
       max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
section { display: flex; flex-wrap: wrap; gap: 0 2rem; align-items: center; padding: 1rem 0;
          border-top: 1px solid #ddd; break-inside: avoid }
section div { flex: 1 1 16rem }
svg { max-width: 100%; height: auto }
h2 { font-size: 1rem; margin: 0 }
"""
_KEY = (
    "A cell is named by row and column: r2c5 is in row 2, column 5. Each region shows its letter. "
    "An open cell is one with no mark yet. The bright cells are the ones that a step rests on, and "
    "blue marks are what it adds. Dashed boxes are 2x2 blocks. Red stars and crosses are only "
    "supposed: they show what would follow from a star that turns out to be wrong."
)


def _sections(board: Board, steps: Sequence[Step]) -> Iterator[str]:
    cell = 40 if board.size <= 14 else 30
    yield f"<h1>A {board.size}x{board.size} Star Battle in {counted(len(steps), 'step')}</h1>"
    yield f"<p>{rule_text(board)}</p><p>{_KEY}</p>{to_svg(board, cell=cell)}"
    for number, (step, stars, dots) in enumerate(positions(steps), 1):
        picture = scene_svg(step_scene(board, step, stars, dots), cell, f"Step {number}")
        paragraphs = "".join(f"<p>{escape(part)}</p>" for part in step.paragraphs())
        heading = f"<h2>{number}. {step.technique}</h2>"
        yield f"<section>{picture}<div>{heading}{paragraphs}</div></section>"
    if sum(len(step.stars) for step in steps) < board.size * board.stars:
        yield "<p>No technique makes progress from here.</p>"


def walkthrough_html(solves: Iterable[tuple[Board, Sequence[Step]]]) -> str:
    body = "\n".join(part for board, steps in solves for part in _sections(board, steps))
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Star Battle walkthrough</title><style>{_STYLE}</style></head>\n"
        f"<body><main>\n{body}\n</main></body></html>\n"
    )
