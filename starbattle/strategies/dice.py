"""Random choices that differ from one example to the next, and that still shrink.

Hypothesis makes most of its examples by copying one drawn value of an earlier example over
another. If the size or the seed of a board were a value of its own, most of those copies would
leave the board as it was. So every choice here comes from a hash of many drawn values.

A hash does not shrink, so each choice also has a drawn ceiling. A ceiling is usually too high to
matter. When a test fails, Hypothesis lowers the ceiling, and the choice goes down with it.
"""

from hypothesis import strategies as st

from .._support.seeds import Seed, derived_seed

#: Values that all have one range stay valid when Hypothesis copies one over another.
WIDE_INTEGERS = st.integers(0, 1 << 40)

_CHANCES = 32


def capped_choice(ceiling: int, count: int, *hashed: Seed) -> int:
    """A number below `count` that depends on all of `hashed`, lowered to `ceiling` if above it."""
    return min(ceiling, derived_seed(*hashed) % count)


class Dice:
    """The seed of one example, and one choice for each of `names`.

    A user's bug shows on only some boards, so when Hypothesis shrinks a failure, one try at a
    smaller size is not enough. The values behind the seed are therefore also chances to shrink.
    Each is hardly ever 0 until Hypothesis shrinks it. A 0 raises `steps_down`, which lowers the
    size, and it changes the seed, so each value offers the shrinker a new and smaller board.
    """

    def __init__(self, draw: st.DrawFn, *names: str) -> None:
        self._ceilings = {name: draw(WIDE_INTEGERS) for name in names}
        self.chances = [draw(WIDE_INTEGERS) for _ in range(_CHANCES)]
        self.seed = derived_seed(*self.chances)
        # Every other chance counts twice, since the next option down may have the same size.
        self.steps_down = sum(1 + n % 2 for n, value in enumerate(self.chances) if value == 0)

    def choose(self, name: str, count: int) -> int:
        """A number below `count`, which shrinks towards 0."""
        return capped_choice(self._ceilings[name], count, self.seed, name)
