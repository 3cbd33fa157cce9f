"""The random choices behind one example, drawn so that examples seldom repeat and can shrink.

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
_LENGTH = 24
_SEED_LENGTH = 5
# A step down goes to the previous (size, stars) pair, which may have the same size with fewer
# stars. So one byte can give two steps.
_MOST_STEPS = 2
_BYTES = st.binary(min_size=_LENGTH, max_size=_LENGTH)


class Dice:
    """One example's seed and named choices: "size", and a choice for each of `names`.

    A user's bug shows on only some boards, so when Hypothesis shrinks a failure, one try at a
    smaller size is not enough. Each choice takes one byte, and the spare bytes give more tries.

    A spare byte is hardly ever 0 or 1 until Hypothesis shrinks it. At 1 it adds one to
    `steps_down`, and at 0 it adds two. `draw_dimensions` goes back that many places in its list of
    (size, stars) pairs. The seed changes too, so each try is a new and smaller board.

    Values above 1 affect the seed only in the first `_SEED_LENGTH` spare bytes. Hypothesis needs
    many runs of the test to shrink a byte whose every value matters, so such bytes are kept few.
    """

    def __init__(self, draw: st.DrawFn, *names: str) -> None:
        drawn = draw(_BYTES)
        # Bytes shrink from left to right, so the size comes first and the other choices come last.
        # Shrinking those choices makes the board plain, and a plain board is less likely to show a
        # bug, so smaller sizes must be tried before that happens.
        end = _LENGTH - len(names)
        self._choices = {"size": drawn[0], **dict(zip(names, drawn[end:], strict=True))}
        steps = [max(_MOST_STEPS - value, 0) for value in drawn[1:end]]
        self.steps_down = sum(steps)
        self.seed = derived_seed(drawn[1 : 1 + _SEED_LENGTH].hex(), *steps)

    def choose(self, name: str, count: int) -> int:
        """A number below `count`, which shrinks towards 0. `count` is at most `BYTE_VALUES`."""
        return self._choices[name] * count // BYTE_VALUES
