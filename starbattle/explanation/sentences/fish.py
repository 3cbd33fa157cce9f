"""`bands` on a shapeless board."""

from ...techniques.fish import FISH
from ..narrator import Narrator, Telling, tells
from .bands import pinned


@tells(FISH)
def fish(say: Narrator) -> Telling:
    inner = [line for line in say.lines if line.kind == say.unit.kind]
    return pinned(say, inner, [line for line in say.lines if line not in inner])
