"""Soft region colours, each with a name, shared out so that neighbours differ clearly."""

import colorsys
import functools
import itertools
import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from .grid import Board, region_count
from .looks import SYMMETRY_TURNS, has_symmetry, neighbouring_regions, sea_of
from .symmetry import turned

HUES = {
    "blue": "#a9ccf7",
    "orange": "#ffcf9e",
    "green": "#b9e3a5",
    "purple": "#cbb5ee",
    "yellow": "#f7ee96",
    "red": "#ffa99c",
    "turquoise": "#9fe0dc",
    "pink": "#f6bde0",
    "grey": "#d9d9d9",
    "brown": "#cdbb9f",
    "jade": "#8fc9ad",
    "slate": "#aab3c5",
}
INK = "#20242c"
BLACK = "#000000"
PAPER = "#ffffff"
VOID_FILL = "#4a4f59"
ACCENT = "#1446c8"
WARNING = "#c4162a"


class Colour(NamedTuple):
    #: A hue, such as "blue", with any shade before it: "deep blue".
    name: str
    hex: str


SEA = Colour("cream", "#f6f2e6")

# The shades for a region and its images, by how many they are.
_SHADES = {1: ("",), 2: ("", "deep"), 4: ("pale", "deep", "", "dark")}
# Each channel of a shade is the hue's to a power, times a factor.
_SHADINGS = {"pale": (0.55, 1), "deep": (1.7, 0.95), "dark": (1.9, 0.8)}
_TOLD_APART = [("",), ("pale", "dark"), ("pale", "", "dark")]
# Where each hue ends on the colour wheel, in degrees.
_HUE_ENDS = [
    (17, "red"),
    (39, "orange"),
    (75, "yellow"),
    (163, "green"),
    (195, "turquoise"),
    (245, "blue"),
    (290, "purple"),
    (345, "pink"),
    (360, "red"),
]
_DULL_HUES = {"grey", "brown", "slate"}  # The last to be taken for a designed board.
_CLEARLY_DIFFERENT = 25  # In CIE76 units, where 2 is just noticeable.
_XYZ_ROWS = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0178, 0.1095, 0.8727))
# Without green cones, and without red ones, red and green look like one mix of the two. These
# are the share of red in it (Vienot, Brettel and Mollon, 1999).
_COLOUR_BLINDNESS = 0.293, 0.112


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def blended(colour: str, other: str, share: float) -> str:
    """`colour` with a `share` of `other` mixed in. Print allows no transparency."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@functools.cache
def shaded(hue: str, shade: str = "") -> Colour:
    power, factor = _SHADINGS.get(shade, (1, 1))
    values = (round(255 * factor * (value / 255) ** power) for value in channels(HUES[hue]))
    return Colour(f"{shade} {hue}".strip(), "#" + bytes(values).hex())


def _lab(colour: str, red_share: float | None = None) -> tuple[float, float, float]:
    linear = [((value / 255 + 0.055) / 1.055) ** 2.4 for value in channels(colour)]
    if red_share is not None:
        linear[:2] = [red_share * linear[0] + (1 - red_share) * linear[1]] * 2
    x, y, z = (sum(map(float.__mul__, row, linear)) ** (1 / 3) for row in _XYZ_ROWS)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@functools.cache
def difference(first: str, second: str, red_share: float | None = None) -> int:
    return round(math.dist(_lab(first, red_share), _lab(second, red_share)))


@functools.cache
def _likeness(first: str, second: str) -> int:
    """0 for neighbours that everyone tells apart, and steeply more as they come closer."""
    least = min(difference(first, second, share) for share in (None, *_COLOUR_BLINDNESS))
    return max(_CLEARLY_DIFFERENT - least, 0) ** 3


@functools.cache
def _clearest_of(others: frozenset[str]) -> list[str]:
    """The hues that differ clearly from these, or else as much as any can."""
    gaps = {
        hue: min([_CLEARLY_DIFFERENT, *(difference(HUES[hue], HUES[other]) for other in others)])
        for hue in HUES
    }
    return [hue for hue, gap in gaps.items() if gap == max(gaps.values())]


def _one_by_one(neighbours: Sequence[set[int]]) -> list[Colour]:
    """A hue for each region: clear of its neighbours' first, and then its own if possible."""
    chosen: dict[int, str] = {}
    for region in sorted(range(len(neighbours)), key=lambda region: -len(neighbours[region])):
        beside = frozenset(chosen[other] for other in neighbours[region] if other in chosen)
        chosen[region] = min(_clearest_of(beside), key=list(chosen.values()).count)
    return [shaded(chosen[region]) for region in range(len(neighbours))]


def _orbits(board: Board) -> Iterator[list[int]]:
    """Each region with its images, under the board's highest symmetry."""
    symmetries = ("quarter-turn", "half-turn", "diagonal")
    turn = next((SYMMETRY_TURNS[name] for name in symmetries if has_symmetry(board, name)), 0)
    image = dict(
        zip(
            *(grid.ravel().tolist() for grid in (board.regions, turned(board.regions, turn))),
            strict=True,
        )
    )
    for region in range(region_count(board)):
        orbit = [region]
        while image[orbit[-1]] != region:
            orbit.append(image[orbit[-1]])
        if region == min(orbit):
            yield orbit


def _by_orbits(neighbours: Sequence[set[int]], orbits: list[list[int]]) -> list[Colour]:
    """A hue for each orbit, traded round while that helps. A region in none is the sea."""
    borders = [(a, b) for a, others in enumerate(neighbours) for b in others if a < b]

    def coloured(hues: list[str], orbits: list[list[int]]) -> list[Colour]:
        colours = [SEA] * len(neighbours)
        for orbit, hue in zip(orbits, hues, strict=False):
            for region, shade in zip(orbit, _SHADES[len(orbit)], strict=True):
                colours[region] = shaded(hue, shade)
        return colours

    def cost(choice: tuple[list[str], list[list[int]]]) -> int:
        colours = coloured(*choice)
        dullness = sum(hue in _DULL_HUES for hue in choice[0][: len(orbits)]) * 10**3
        return dullness + sum(_likeness(colours[a].hex, colours[b].hex) for a, b in borders)

    def changes(
        hues: list[str], orbits: list[list[int]], n: int
    ) -> Iterator[tuple[list[str], list[list[int]]]]:
        for other in range(len(hues)):
            traded = list(hues)
            traded[n], traded[other] = hues[other], hues[n]
            yield traded, orbits
        yield hues, [*orbits[:n], [*orbits[n][1:], orbits[n][0]], *orbits[n + 1 :]]

    best = list(itertools.islice(itertools.cycle(HUES), max(len(orbits), len(HUES)))), orbits
    for n in list(range(len(orbits))) * 3:
        best = min([best, *changes(*best, n)], key=cost)
    return coloured(*best)


@functools.lru_cache(maxsize=8)
def named_colours(board: Board) -> list[Colour]:
    """A colour for each region. Up to 12 regions, no two have the same."""
    neighbours, sea, orbits = neighbouring_regions(board), sea_of(board), list(_orbits(board))
    if sea is None and len(orbits) == len(neighbours):
        colours = _one_by_one(neighbours)
        if len(set(colours)) == len(colours) or len(colours) > len(HUES):
            return colours
    return _by_orbits(neighbours, [orbit for orbit in orbits if orbit != [sea]])


def region_colours(board: Board) -> list[str]:
    return [colour.hex for colour in named_colours(board)]


def theme_colours(board: Board, theme: Collection[int]) -> list[str]:
    """One colour for all the regions of a theme, and a pale one for the rest."""
    themed = shaded("blue", "deep").hex
    return [themed if region in theme else SEA.hex for region in range(region_count(board))]


def cell_fills(board: Board, own: Sequence[str] = ()) -> list[str]:
    """The same, or someone's own made light enough for ink; then two that FREE and VOID index."""
    lightened = [blended(each, PAPER, 0.35 * (_lab(each)[0] < 70)) for each in own]
    return [*(lightened or region_colours(board)), PAPER, VOID_FILL]


def describe_colours(colours: Sequence[str]) -> list[str] | None:
    """A different name for each of some colours, as in `Colour`. None if they are too alike."""
    by_hue: dict[str, list[int]] = {}
    for place in sorted(range(len(colours)), key=lambda place: -_lab(colours[place])[0]):
        by_hue.setdefault(_hue_of(colours[place]), []).append(place)
    names = [""] * len(colours)
    for hue, places in by_hue.items():
        lightness = [_lab(colours[place])[0] for place in places]
        if len(places) > len(_TOLD_APART) or any(
            a - b < 4 for a, b in itertools.pairwise(lightness)
        ):
            return None
        for place, shade in zip(places, _TOLD_APART[len(places) - 1], strict=True):
            names[place] = f"{shade} {hue}".strip()
    return names


def _hue_of(colour: str) -> str:
    turn, saturation, value = colorsys.rgb_to_hsv(*(each / 255 for each in channels(colour)))
    if saturation < 0.1 or value < 0.15:
        return "white" if value > 0.95 else "grey" if value > 0.2 else "black"
    hue = next(name for end, name in _HUE_ENDS if 360 * turn <= end)
    if hue in ("orange", "yellow") and (value < 0.7 or (saturation < 0.3 and value < 0.85)):
        return "brown"
    return "pink" if hue == "red" and turn > 0.5 and saturation < 0.5 else hue
