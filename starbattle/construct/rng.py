"""The project's own random stream, the same on every platform, compiled or not.

It is xoshiro128** (Blackman and Vigna). Its 32-bit words never overflow an int64.
"""

from .._support.jit import Struct, entry, kernel
from .._support.seeds import Seed, digest

WORD = (1 << 32) - 1
MILLION = 1_000_000
# exp(-n) in millionths. It is a table because floating-point exp() may differ between platforms.
SETBACK_ODDS = (MILLION, 367_879, 135_335, 49_787, 18_316, 6_738, 2_479, 912, 335, 123)


class Stream(Struct):
    first: int
    second: int
    third: int
    fourth: int


def seeded(*parts: Seed) -> Stream:
    """A stream that depends on all of `parts`."""
    stream, bits = Stream(), digest(*parts)
    stream.first, stream.second = bits & WORD | 1, bits >> 32 & WORD  # Never all zeros.
    stream.third, stream.fourth = bits >> 64 & WORD, bits >> 96 & WORD
    return stream


@kernel
def rotated(word: int, places: int) -> int:
    return (word << places | word >> 32 - places) & WORD


@kernel
def next_word(stream: Stream) -> int:
    word = rotated(stream.second * 5 & WORD, 7) * 9 & WORD
    shifted = stream.second << 9 & WORD
    stream.third ^= stream.first
    stream.fourth ^= stream.second
    stream.second ^= stream.third
    stream.first ^= stream.fourth
    stream.third ^= shifted
    stream.fourth = rotated(stream.fourth, 11)
    return word


@entry
def below(stream: Stream, bound: int) -> int:
    """A uniform draw from 0 to `bound` - 1, for a bound under 2**31."""
    while True:
        product = next_word(stream) * bound
        low = product & WORD
        if low >= bound or low >= (WORD + 1) % bound:  # Rejection removes the bias.
            return product >> 32


@entry
def tolerates(stream: Stream, rise: int) -> bool:
    """Whether to keep a move that makes things worse by `rise`: with chance exp(-rise)."""
    if rise <= 0:
        return True
    return rise < len(SETBACK_ODDS) and below(stream, MILLION) < SETBACK_ODDS[rise]
