"""Puts a what-if into words, for the techniques `chain` and `trial`."""

import itertools
from dataclasses import replace

from ..._support.deadline import Deadline
from ...ladder import begin
from ...language import message
from ...techniques.catalogue import LAST_SCAN
from ...techniques.chains import REFUTED, Refutation, suppose
from ...techniques.counting import FULL, TOUCHING
from ...techniques.what_if_search import trim_log
from ...techniques.what_ifs import WhatIf, walk
from ..deduction import Deduction, read_deduction
from ..narrator import Narrator, Telling, at, tells
from .squares import supposed_star

_TOO_PLAIN_TO_LIST = (FULL, TOUCHING)
_MOST_LINKS_TOLD = 20  # Nobody reads a longer chain, so its text gives only its two ends.


def _links(refuted: Deduction, evidence: Refutation | WhatIf) -> list[Deduction]:
    """The steps that the contradiction rests on, followed by the contradiction.

    A solve does not keep these steps, so a new ladder takes them again from the same position.
    """
    frame = refuted.frame
    again = begin(frame, Deadline(), refuted.stars_before, refuted.dots_before)
    again.state.careful = False
    again.climb(LAST_SCAN)
    state, supposed = again.state, again.state.steps
    if isinstance(evidence, WhatIf):
        walk(state, evidence)
        trim_log(state, supposed)
    else:
        cell, lookahead = evidence
        suppose(state, *cell, lookahead.ceiling, lookahead.stars, lookahead.room_rung)
    needed = (step for step in range(supposed + 1, state.steps) if state.step_needed[step])
    return [read_deduction(state, step, frame) for step in needed]


@tells(REFUTED)
def refuted(say: Narrator) -> Telling:
    evidence = say.deduction.evidence
    assert isinstance(evidence, Refutation | WhatIf)
    cell, numbers, steps = say.deduction.frame.outward(evidence.cell), itertools.count(1), []
    for link in _links(say.deduction, evidence):
        number = 0 if link.rule in _TOO_PLAIN_TO_LIST else next(numbers)
        steps.append(replace(Narrator(link, say.wording, in_chain=True).step(), link=number))
    *followed, end = steps
    links = [message("link", number=each.link, step=each.message) for each in followed if each.link]
    if end.link > _MOST_LINKS_TOLD:
        said = message("chain.outline", cell=[cell], count=len(links), end=end.message)
    else:
        said = message("chain", cell=[cell], links=links, end=end.message)
    if alike := [other for other in say.dots if other != cell]:
        said = message("chain.alike", chain=said, cells=alike)
    return Telling(
        said,
        focus={*say.dots, *end.focus},
        where=at([cell]),
        consequences=(supposed_star(say, cell), *steps),
    )
