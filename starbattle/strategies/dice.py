"""The random choices behind one example, which differ from the last example's and still shrink.

When an example has two draws of one type, such as two integers, Hypothesis follows it with several
more in which one of those values is copied over the other. Most such copies would leave a board as
it was. So all the choices for a board are the bytes of a single draw, which leaves nothing to copy.
Hypothesis still shrinks each of those bytes on its own.
"""

from hypothesis import strategies as st

from .._support.seeds import derived_seed

BYTE_VALUES = 256

# Every strategy draws the same number of bytes, so that in a test that takes two boards, the draw
# for one is still valid when Hypothesis copies it over the draw for the other.
_LENGTH = 32
_SEED_LENGTH = 6
_BYTES = st.binary(min_size=_LENGTH, max_size=_LENGTH)


class Dice:
    """The seed of one example, and one choice for each of `names`.

    A user's bug shows on only some boards, so when Hypothesis shrinks a failure, one try at a
    smaller size is not enough. The bytes that are left over give it more tries. Each is hardly ever
    0 until Hypothesis shrinks it. A 0 raises `steps_down`, which lowers the size, and it changes
    the seed, so each of these bytes offers the shrinker a new and smaller board. Their other values
    must not change the board, or the shrinker would spend thousands of calls on lowering them.
    """

    def __init__(self, draw: st.DrawFn, *names: str) -> None:
        drawn = draw(_BYTES)
        self._choices = dict(zip(names, drawn, strict=False))
        rest = drawn[len(names) :]
        zeros = [place for place, value in enumerate(rest[_SEED_LENGTH:]) if value == 0]
        self.seed = derived_seed(rest[:_SEED_LENGTH].hex(), *zeros)
        # Every other zero counts twice, since the next option down may have the same size.
        self.steps_down = sum(1 + place % 2 for place in zeros)

    def choose(self, name: str, count: int) -> int:
        """A number below `count`, which shrinks towards 0. `count` is at most `BYTE_VALUES`."""
        return self._choices[name] * count // BYTE_VALUES
