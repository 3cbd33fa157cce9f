"""The techniques in the ladder's order, and the difficulty that each stands for."""

TECHNIQUES = (
    "counting",
    "neighbours",
    "confinement",
    "placement",
    "bands",
    "test_square",
    "blocks",
    "chain",
    "trial",
)
COUNTING, NEIGHBOURS, CONFINEMENT, PLACEMENT, BANDS, TEST_SQUARE, BLOCKS, CHAIN, TRIAL = range(9)

DIFFICULTIES = ("easy", "medium", "hard", "expert")
RATINGS = (*DIFFICULTIES, "extreme", "unrated")

# The hardest rung of each difficulty. Placement is where every multi-star solve begins.
_ONE_STAR_CEILINGS = (CONFINEMENT, PLACEMENT, TEST_SQUARE, CHAIN, TRIAL)
_MULTI_STAR_CEILINGS = (PLACEMENT, BANDS, BLOCKS, CHAIN, TRIAL)


def rungs_of(difficulty: str, stars: int) -> range:
    """The rungs that can be the hardest one in a puzzle of this difficulty."""
    ceilings = _ONE_STAR_CEILINGS if stars == 1 else _MULTI_STAR_CEILINGS
    level = RATINGS.index(difficulty)
    return range(ceilings[level - 1] + 1 if level else COUNTING, ceilings[level] + 1)


def difficulty_of(rung: int, stars: int) -> str:
    return next(name for name in RATINGS if rung in rungs_of(name, stars))
