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
_LENGTH = 24
_SEED_LENGTH = 5
_MOST_STEPS = 2  # One step down may only lower the number of stars, and leave the size as it is.
_BYTES = st.binary(min_size=_LENGTH, max_size=_LENGTH)


class Dice:
    """The seed of one example, a choice named "size", and one more for each of `names`.

    A user's bug shows on only some boards, so when Hypothesis shrinks a failure, one try at a
    smaller size is not enough. The bytes that are not choices give it more tries. Each is hardly
    ever 0 or 1 until Hypothesis shrinks it. Those two values raise `steps_down`, which lowers the
    size, and they change the seed, so each offers the shrinker a new and smaller board. Only a few
    of the bytes change the seed by their other values, because lowering those takes many calls.
    """

    def __init__(self, draw: st.DrawFn, *names: str) -> None:
        drawn = draw(_BYTES)
        # Bytes shrink from left to right. All the choices but the size come last, so that smaller
        # sizes are tried before the board is made plain, when it is less likely to show a bug.
        end = _LENGTH - len(names)
        self._choices = {"size": drawn[0], **dict(zip(names, drawn[end:], strict=True))}
        steps = [max(_MOST_STEPS - value, 0) for value in drawn[1:end]]
        self.steps_down = sum(steps)
        self.seed = derived_seed(drawn[1 : 1 + _SEED_LENGTH].hex(), *steps)

    def choose(self, name: str, count: int) -> int:
        """A number below `count`, which shrinks towards 0. `count` is at most `BYTE_VALUES`."""
        return self._choices[name] * count // BYTE_VALUES
