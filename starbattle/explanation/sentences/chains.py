"""`chain` and `trial`."""

import itertools
from dataclasses import replace

from ...board.cells import cell_name
from ...techniques.catalogue import TECHNIQUES
from ...techniques.chains import REFUTED
from ...techniques.counting import FULL, TOUCHING
from ..narrator import Narrator, Telling, tells
from .squares import supposed_star

_TOO_PLAIN_TO_LIST = (FULL, TOUCHING)


@tells(REFUTED)
def refuted(say: Narrator) -> Telling:
    (cell,), numbers, steps = say.dots, itertools.count(1), []
    for link in say.deduction.chain:
        narrator = Narrator(say.board, link, say.labels, in_chain=True)
        number = 0 if link.rule in _TOO_PLAIN_TO_LIST else next(numbers)
        steps.append(replace(narrator.step(narrator.tell()), link=number))
    *followed, end = steps
    return Telling(
        premise=f"Suppose {cell_name(cell)} is a star, and dot what each star rules out.",
        middle=tuple(f"({step.link}) {step.text}" for step in followed if step.link),
        conclusion=f"Then {end.text[0].lower()}{end.text[1:]} That cannot be, so {say.outcome()}.",
        focus={cell, *end.focus},
        where=cell_name(cell),
        consequences=(supposed_star(cell, TECHNIQUES[say.deduction.rung]), *steps),
    )
