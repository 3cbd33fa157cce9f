"""Solves as one HTML page, with a picture for each step."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from .._support.words import printable
from ..board.grid import Board
from ..explanation.solve import Passage
from ..explanation.step import Step
from ..language import Catalogue, message
from ..language.messages import rules_of
from ..techniques.catalogue import TECHNIQUES
from .scene import board_scene
from .step_scene import STEP_WALL, position_scene, positions, step_scene
from .svg import description, scene_svg

_STYLE = """
body { font: 17px/1.5 system-ui, sans-serif; color: #20242c; background: #fff;
       max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
section { display: flex; flex-wrap: wrap; gap: 0 2rem; align-items: center; padding: 1rem 0;
          border-top: 1px solid #ddd; break-inside: avoid }
section div { flex: 1 1 16rem }
svg { max-width: 100%; height: auto; direction: ltr }
h2 { font-size: 1rem; margin: 0 }
dt { font-weight: 600 }
dd { margin: 0 0 0.4rem }
"""


class Solve(NamedTuple):
    board: Board
    passages: Sequence[Passage]
    label: str = ""

    def title(self, words: Catalogue) -> str:
        steps = self.passages[-1].last if self.passages else 0
        heading = words.say("walkthrough.heading", size=self.board.size, steps=steps)
        return escape(printable(f"{self.label}: {heading}" if self.label else heading))


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)


def _section(picture: str, heading: str, body: str) -> str:
    return f"<section>{picture}<div><h2>{escape(heading)}</h2>{body}</div></section>"


def _glossary(board: Board, steps: Sequence[Step], words: Catalogue) -> str:
    entries = (
        f"<dt>{escape(words.text(message(f'technique.{name}')))}</dt>"
        f"<dd>{escape(words.say(f'summary.{name}', shapeless=board.shapeless))}</dd>"
        for name in TECHNIQUES
        if any(step.technique == name for step in steps)
    )
    return f"<dl>{''.join(entries)}</dl>"


def _ending(board: Board, steps: Sequence[Step], cell: int, words: Catalogue) -> str:
    """The solved board. A stuck solve shows only the marks so far, so the reader can still try."""
    stars = sorted([*board.given, *(star for step in steps for star in step.stars)])
    if missing := board.size * board.stars - len(stars):
        dots = [dot for step in steps for dot in step.dots]
        scene, heading = position_scene(board, stars, dots, (), ()), words.say("walkthrough.stuck")
    else:
        scene, heading = board_scene(board, wall=STEP_WALL), words.say("walkthrough.solution")
        scene.add_stars(stars)
    remark = words.say("walkthrough.end", missing=missing)
    return _section(scene_svg(scene, cell, heading), heading, _paragraphs([remark]))


def _parts(solve: Solve, number: int, words: Catalogue) -> Iterator[str]:
    board, steps = solve.board, [passage.step for passage in solve.passages]
    cell = 40 if board.size <= 14 else 30
    opening = scene_svg(board_scene(board, wall=STEP_WALL, labelled=True), cell, description(board))
    key = f"{words.say('notation')} {words.say('walkthrough.key', shapeless=board.shapeless)}"
    yield f'<h1 id="puzzle-{number}">{solve.title(words)}</h1>'
    yield _paragraphs([words.text(rules_of(board)), key])
    yield _section(opening, words.say("walkthrough.techniques"), _glossary(board, steps, words))
    for passage, (step, stars, dots) in zip(solve.passages, positions(steps), strict=True):
        picture = scene_svg(step_scene(board, step, stars, dots), cell, passage.heading(words))
        yield _section(picture, passage.heading(words), _paragraphs(step.paragraphs()))
    yield _ending(board, steps, cell, words)


def _index(solves: Sequence[Solve], words: Catalogue) -> str:
    links = "".join(
        f'<li><a href="#puzzle-{n}">{solve.title(words)}</a></li>'
        for n, solve in enumerate(solves, 1)
    )
    heading = escape(words.say("puzzles"))
    return f"<nav><h1>{heading}</h1><ol>{links}</ol></nav>\n" if len(solves) > 1 else ""


def walkthrough_html(solves: Sequence[Solve], words: Catalogue) -> str:
    body = "\n".join(part for n, solve in enumerate(solves, 1) for part in _parts(solve, n, words))
    return (
        f'<!doctype html>\n<html lang="{escape(words.tag)}" dir="{words.direction}">'
        '<head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(words.say('walkthrough.title'))}</title><style>{_STYLE}</style></head>\n"
        f"<body>{_index(solves, words)}<main>\n{body}\n</main></body></html>\n"
    )
