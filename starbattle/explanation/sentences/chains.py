"""`chain` and `trial`."""

import itertools
from dataclasses import replace

from ..._support.deadline import Deadline
from ...ladder import begin
from ...language import message
from ...techniques.catalogue import LAST_SCAN
from ...techniques.chains import REFUTED, Refutation, suppose
from ...techniques.counting import FULL, TOUCHING
from ..deduction import Deduction, read_deduction
from ..narrator import Narrator, Telling, at, tells
from .squares import supposed_star

_TOO_PLAIN_TO_LIST = (FULL, TOUCHING)


def _links(refuted: Deduction) -> list[Deduction]:
    """The steps that the contradiction rests on, and then itself. A second ladder walks them."""
    assert isinstance(refuted.evidence, Refutation)
    (cell, lookahead), frame = refuted.evidence, refuted.frame
    again = begin(frame, Deadline(), refuted.stars_before, refuted.dots_before)
    again.state.careful = False
    again.climb(LAST_SCAN)
    state, supposed = again.state, again.state.steps
    suppose(state, *cell, lookahead.ceiling, lookahead.stars, lookahead.room_rung)
    needed = (step for step in range(supposed + 1, state.steps) if state.step_needed[step])
    return [read_deduction(state, step, frame) for step in needed]


@tells(REFUTED)
def refuted(say: Narrator) -> Telling:
    (cell,), numbers, steps = say.dots, itertools.count(1), []
    for link in _links(say.deduction):
        number = 0 if link.rule in _TOO_PLAIN_TO_LIST else next(numbers)
        steps.append(replace(Narrator(link, say.wording, in_chain=True).step(), link=number))
    *followed, end = steps
    links = [message("link", number=each.link, step=each.message) for each in followed if each.link]
    return Telling(
        message("chain", cell=[cell], links=links, end=end.message),
        focus={cell, *end.focus},
        where=at([cell]),
        consequences=(supposed_star(say, cell), *steps),
    )
