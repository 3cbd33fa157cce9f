"""The code "impossible" is given only where no such puzzle exists."""

import numpy as np
import pytest
from helpers import region_cells
from hypothesis import given, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle.board.looks import SYMMETRY_TURNS, has_symmetry, holds_a_block
from starbattle.construct.recipe import make_recipe

RING_ROUND_A_VOID = (
    "11x2.AAAAAAAAAAAAABBBCCCAAADEBBBCCCCAADEEEECCCCAADDFEEEEGGAGFFFFE@EGGGGFHFFEEEEGIIHHJJJJEEEEI"
    "HHJJJJKKKEIHHHJJJKKKHHHHHHHHHHHHH"
)
KINDS = [
    {"size": 6},
    {"size": 7, "given": 2},
    {"size": 7, "voids": 6},
    {"size": 7, "style": "islands"},
    {"size": 7, "style": "maze"},
    {"size": 7, "region_size": (1, 20)},
    {"size": 7, "symmetry": "half-turn", "voids": 4},
    {"size": 7, "symmetry": "diagonal"},
    {"size": 8, "shapeless": True},
    {"size": 9, "stars": 2},
]


def options_met_by(board):
    """A strategy for options that are all true of a board."""
    voids = [tuple(cell) for cell in np.argwhere(board.regions == -1).tolist()]
    first_cells = [np.argwhere(board.regions == n)[0] for n in range(board.regions.max() + 1)]
    regions = [sorted(region_cells(board, tuple(cell))) for cell in first_cells]
    optional = {}
    if symmetries := [name for name in SYMMETRY_TURNS if has_symmetry(board, name)]:
        optional["symmetry"] = st.sampled_from(symmetries)
    if regions:
        optional["shapes"] = st.lists(st.sampled_from(regions), min_size=1, unique_by=tuple)
        optional["region_size"] = st.just((min(map(len, regions)), max(map(len, regions))))
        if not any(map(holds_a_block, regions)):
            optional["style"] = st.just("maze")
    always = {"size": board.size, "stars": board.stars, "given": len(board.given) or None}
    return st.fixed_dictionaries(
        {name: st.just(value) for name, value in always.items()}
        | {"shapeless": st.just(board.shapeless), "voids": st.sampled_from([voids, len(voids)])},
        optional=optional,
    )


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS, ids=str)
@settings(max_examples=25, deadline=None)
@given(seed=st.integers(0, 4), data=st.data())
def test_what_a_puzzle_has_is_never_called_impossible(kind, seed, data):
    puzzle = sb.generate_puzzle(**kind, seed=seed)
    options = data.draw(options_met_by(puzzle.board))
    if kind.get("style") == "islands":
        options["style"] = "islands"
    if data.draw(st.booleans()):
        options |= {"technique": puzzle.rating.technique, "score": (puzzle.rating.score,) * 2}
    try:
        make_recipe(**options)
    except sb.InputError as error:
        assert error.code != "impossible", error


def test_a_void_centre_is_only_unsupported():
    board = sb.loads(RING_ROUND_A_VOID)
    assert has_symmetry(board, "half-turn") and sb.prove(board).verdict == "unique"
    with pytest.raises(sb.InputError, match="the generator keeps its centre open") as caught:
        sb.generate_puzzle(size=11, symmetry="half-turn", voids=[(5, 5)])
    assert caught.value.code == "unsupported"


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"size": 9, "stars": 1, "symmetry": "half-turn", "voids": 1}, "impossible"),
        ({"size": 10, "symmetry": "half-turn", "voids": 3}, "impossible"),
        ({"size": 8, "style": "islands", "voids": 3}, "unsupported"),
        ({"size": 8, "style": "islands", "symmetry": "half-turn"}, "impossible"),
        ({"size": 10, "stars": 2, "style": "islands", "symmetry": "diagonal"}, "unsupported"),
        ({"size": 8, "voids": 33}, "unsupported"),
        ({"size": 7, "symmetry": "diagonal", "style": "maze"}, "unsupported"),
        ({"size": 10, "symmetry": "diagonal", "style": "maze"}, "impossible"),
        ({"size": 8, "stars": 2, "symmetry": "diagonal"}, "impossible"),
        ({"size": 8, "stars": 2, "symmetry": "diagonal", "given": 1}, "unsupported"),
        # The corner that these voids cut off can be a region only with one star.
        ({"size": 8, "voids": [(0, 1), (1, 0)]}, "unsupported"),
        ({"size": 10, "voids": [(0, 1), (1, 0)]}, "impossible"),
    ],
)
def test_a_refusal_says_whether_any_such_puzzle_exists(options, code):
    with pytest.raises(sb.InputError) as caught:
        sb.generate_puzzle(**options)
    assert caught.value.code == code


@pytest.mark.parametrize("cell", [(8, 0), (0, 40), (-1, 0)])
def test_a_void_off_the_board_is_told_the_boards_own_size(cell):
    with pytest.raises(sb.InputError, match="run from 0 to 7"):
        sb.generate_puzzle(size=8, voids=[cell])


@pytest.mark.parametrize(("stars_given", "code"), [(None, "impossible"), (2, "unsupported")])
def test_given_stars_could_make_a_mirrored_board_unique(stars_given, code):
    with pytest.raises(sb.InputError, match="mirror image") as caught:
        sb.generate_puzzle(symmetry="left-right", given=stars_given)
    assert caught.value.code == code
