"""Every technique in the ladder's order: its name, how it finds a step, and its difficulty.

A technique's rung is its place in `CATALOGUE`. The sentences that explain its steps are put
together in explanation/sentences/, from the words in the catalogues of language/.
"""

import functools
from typing import NamedTuple

from ..choices import Difficulty
from ..choices import Technique as TechniqueName
from .bands import scan_bands, scan_confinement
from .blocks import scan_blocks
from .chains import ChainSearch, Lookahead
from .counting import scan_counting, scan_neighbours
from .engine.finders import Scan, Search
from .engine.state import UNLIMITED
from .placement import scan_placement
from .squares import scan_test_square
from .sums import SumSearch


class Technique(NamedTuple):
    name: TechniqueName
    finder: Scan | Search
    #: The difficulty of a puzzle whose hardest step is this technique. With two stars or more,
    #: hardly any solve can begin without `placement`, so it counts as easy there.
    with_one_star: Difficulty
    with_more_stars: Difficulty


_SCANNING = (
    Technique("counting", Scan(scan_counting), "easy", "easy"),
    Technique("neighbours", Scan(scan_neighbours), "easy", "easy"),
    Technique("confinement", Scan(scan_confinement), "easy", "easy"),
    Technique("placement", Scan(scan_placement), "medium", "easy"),
    Technique("bands", Scan(scan_bands), "hard", "medium"),
    Technique("test_square", Scan(scan_test_square), "hard", "hard"),
    Technique("blocks", Scan(scan_blocks), "expert", "hard"),
)
COUNTING, NEIGHBOURS, CONFINEMENT, PLACEMENT, BANDS, TEST_SQUARE, BLOCKS = range(len(_SCANNING))
#: The rungs up to this one are all scans, which the generator's kernels can run by themselves.
LAST_SCAN = len(_SCANNING) - 1

# A person can follow four forced stars and six links by eye, so those are the limits of `chain`.
# Its first lookahead must end at a unit with no room. Its second may also end at a band with no
# room, which is harder to see.
CHAIN_STARS, CHAIN_LINKS = 4, 6
_SHORT = Lookahead(PLACEMENT, CHAIN_STARS), Lookahead(PLACEMENT, CHAIN_STARS, BLOCKS)
# `trial` has no such limits. Its last resort follows a star with every scan, which is so slow that
# it takes the first cell that fails.
_LONG = Lookahead(PLACEMENT, UNLIMITED, BLOCKS), Lookahead(BLOCKS, UNLIMITED, takes_first=True)

CATALOGUE = (
    *_SCANNING,
    Technique("chain", Search(lambda: ChainSearch(_SHORT, CHAIN_LINKS)), "expert", "expert"),
    Technique("sums", Search(SumSearch), "extreme", "extreme"),
    Technique(
        "trial", Search(lambda: ChainSearch(_LONG, most_links=UNLIMITED)), "extreme", "extreme"
    ),
)
TECHNIQUES = tuple(technique.name for technique in CATALOGUE)
CHAIN, SUMS, TRIAL = map(TECHNIQUES.index, ("chain", "sums", "trial"))

DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard", "expert")
ALL_DIFFICULTIES = (*DIFFICULTIES, "extreme")
RATINGS = (*ALL_DIFFICULTIES, "unrated")


def difficulty_of(rung: int, stars: int) -> Difficulty:
    technique = CATALOGUE[rung]
    return technique.with_one_star if stars == 1 else technique.with_more_stars


@functools.cache
def rungs_of(difficulty: str, stars: int) -> range:
    """The rungs that can be the hardest one in a puzzle of this difficulty."""
    rungs = [rung for rung in range(len(CATALOGUE)) if difficulty_of(rung, stars) == difficulty]
    return range(rungs[0], rungs[-1] + 1)
