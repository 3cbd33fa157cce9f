"""Puts each deduction of the ladder into a plain sentence."""

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from .._support.words import counted, listed
from ..board.cells import Cell, cell_name, touching
from ..board.grid import REGION_LETTERS, Board
from ..board.room import Blocks, cover, covers, room
from ..board.units import Unit, unit_cells
from ..scale import TECHNIQUES
from ..techniques import rules
from .deduction import Deduction
from .step import Step

_MOST_CELLS_NAMED = 5
_PLAIN_RULES = (rules.FULL, rules.TOUCHING)


def named(units: Sequence[Unit]) -> str:
    """Units of one kind: "row 3", "rows 3 to 6", "regions A, B and D"."""
    if len(units) == 1:
        return str(units[0])
    kind, labels = units[0].kind, [str(unit).split()[1] for unit in units]
    if kind != "region" and len(units) > 2:
        return f"{kind}s {labels[0]} to {labels[-1]}"
    return f"{kind}s {listed(labels)}"


def regions_named(text: str) -> list[int]:
    """The regions whose letters stand in one of the sentences below."""
    letters = set(re.findall(r"\b[A-Z]\b(?! star| 2x2)", text))
    return sorted(map(REGION_LETTERS.index, letters))


def _cells(cells: Sequence[Cell], joiner: str = "and") -> str:
    if len(cells) > _MOST_CELLS_NAMED:
        return ("any of " if joiner == "or" else "") + f"the {len(cells)} marked cells"
    return listed(map(cell_name, cells), joiner)


def _by_number(items: Sequence[object], one: str, several: str) -> str:
    return one if len(items) == 1 else several


def _touches_all(cell: Cell, others: Iterable[Cell]) -> bool:
    return all(touching(cell, other) for other in others)


class Narrator:
    """The words for one deduction, in the position where it was made."""

    def __init__(self, board: Board, deduction: Deduction, *, in_chain: bool = False) -> None:
        self.board, self.deduction = board, deduction
        self._in_chain = in_chain  # One picture serves a whole chain, so it shows no blocks.
        self._members = unit_cells(board)
        self.lines, self.regions = deduction.lines, deduction.regions
        self.band = self.open(*self.lines)

    @property
    def unit(self) -> Unit:
        assert self.deduction.unit is not None
        return self.deduction.unit

    def open(self, *units: Unit) -> set[Cell]:
        cells = {cell for unit in units for cell in self._members[unit]}
        return cells - self.deduction.stars_before - self.deduction.dots_before

    def held(self, *units: Unit) -> list[Cell]:
        stars = self.deduction.stars_before
        return [cell for unit in units for cell in self._members[unit] if cell in stars]

    def need(self, *units: Unit) -> int:
        return self.board.stars * len(units) - len(self.held(*units))

    def needs(self, *units: Unit) -> str:
        stars = counted(self.need(*units), "more star" if self.held(*units) else "star")
        return f"{named(units)} {_by_number(units, 'needs', 'need')} {stars}"

    def step(self, sentences: Sequence[str], focus: Iterable[Cell]) -> Step:
        deduction = self.deduction
        return Step(
            technique=TECHNIQUES[deduction.rung],
            stars=deduction.stars,
            dots=deduction.dots,
            focus=tuple(sorted(focus)),
            text=" ".join(f"{text[0].upper()}{text[1:]}." for text in sentences),
            where=named(self.lines) if self.lines else str(deduction.unit),
        )

    def agreement(self, premises: Sequence[str], group: set[Cell], *seen: Cell) -> Step:
        """Finish a step whose premises put `count` stars in `group`."""
        count, dots = self.deduction.count, self.deduction.dots
        options = covers(group, count) if 1 < count < len(group) and not self._in_chain else ()
        blocks = max(options, key=self._is_evident, default=None)
        if blocks:
            sentences = [
                f"a 2x2 block holds at most one star, and just {count} blocks cover these cells, "
                "so each block holds one",
                self._concluded(self._reason_by_blocks(blocks)),
            ]
        elif reason := self._plain_reason(group):
            sentences = [self._concluded(reason)]
        elif blocks := self._too_few_blocks(group):
            sentences = [
                f"with a star at {_cells(dots)}, the cells left for them would fit in just "
                f"{counted(len(blocks), 'block')} of 2x2",
                f"a block holds at most one star, so {_cells(dots)} is empty",
            ]
        else:
            sentences = [self._concluded(f"with a star at {_cells(dots, 'or')} they cannot fit")]
        return replace(self.step([*premises, *sentences], {*group, *seen}), blocks=blocks or ())

    def _concluded(self, reason: str) -> str:
        stars, dots = self.deduction.stars, self.deduction.dots
        are_stars = _by_number(stars, "that is a star", "those are stars")
        are_empty = _by_number(dots, "that cell is empty", "those cells are empty")
        return f"{reason}, so {are_stars if stars else are_empty}"

    def _is_evident(self, blocks: Blocks) -> bool:
        """Whether each new mark follows from a single block."""
        are_alone = all((star,) in blocks for star in self.deduction.stars)
        return are_alone and all(
            any(_touches_all(dot, block) for block in blocks) for dot in self.deduction.dots
        )

    def _reason_by_blocks(self, blocks: Blocks) -> str:
        stars, dots = self.deduction.stars, self.deduction.dots
        if stars and self._is_evident(blocks):
            have = _by_number(stars, "one block has", f"{len(stars)} blocks have")
            return f"{have} no cell but {_cells(stars)}"
        if stars:
            return f"every way to put a star in each block uses {_cells(stars)}"
        if self._is_evident(blocks):
            return f"a star at {_cells(dots, 'or')} would touch every cell of a block"
        return f"with a star at {_cells(dots, 'or')}, the blocks could not each hold one"

    def _plain_reason(self, group: set[Cell]) -> str | None:
        stars, dots = self.deduction.stars, self.deduction.dots
        if stars and len(group) == 1:
            return f"the only open cell for it is {_cells(stars)}"
        if stars:
            return f"every way to fit them uses {_cells(stars)}"
        if self.deduction.count == 1:
            return f"wherever that star goes it touches {_cells(dots)}"
        if all(_touches_all(dot, group - {dot}) for dot in dots):
            return f"a star at {_cells(dots, 'or')} would touch every other cell for them"
        return None

    def _too_few_blocks(self, group: set[Cell]) -> Blocks | None:
        """Blocks that cover what a star on the step's one dot would leave of the group."""
        dot, *others = self.deduction.dots
        if others or self._in_chain:
            return None
        rest = {cell for cell in group - {dot} if not touching(cell, dot)}
        return cover(rest, self.deduction.count - 1 - (dot in group))

    def shares(self, regions: Iterable[Unit], *, least: bool) -> str:
        """The least that some regions must give the band, or the most that they can."""
        given = {}
        for region in regions:
            need, cells = self.need(region), self.open(region)
            share = need - room(cells - self.band, need) if least else room(cells & self.band, need)
            if share:
                given[region] = share
        if not given:
            return ""
        bound = "must put at least" if least else "can put at most"
        parts = f" ({' + '.join(map(str, given.values()))})" if len(given) > 1 else ""
        return f"{named(list(given))} {bound} {sum(given.values())} there{parts}"

    def region_gives(self, premise: str, *, inside: bool) -> Step:
        """Finish a step whose premise puts some of one region's stars in or out of the band."""
        cells, count, need = self.open(self.unit), self.deduction.count, self.need(self.unit)
        outside = f"outside {named(self.lines)}"
        side, other_side = ("there", outside) if inside else (outside, "inside")
        remaining = "remaining " if self.held(self.unit) else ""
        premises = [self.needs(*self.lines)]
        if count < need:
            share = f"at least {count} of its {need} {remaining}stars"
            premises.append(f"{premise}, so {self.unit} puts {share} {side}")
            group = cells & self.band if inside else cells - self.band
            return self.agreement(premises, group, *self.band)
        share = {1: "its", 2: "both its"}.get(count, f"all {count} of its")
        premises.append(
            f"{premise}, so {self.unit} puts {share} {remaining}star{'s' * (count > 1)} {side}"
        )
        return self.step([*premises, f"its cells {other_side} are empty"], self.band | cells)

    def full(self) -> Step:
        stars = "its star" if self.board.stars == 1 else f"its {self.board.stars} stars"
        text = f"{self.unit} has {stars}, so the rest of it is empty"
        return self.step([text], self._members[self.unit])

    def just_enough(self) -> Step:
        stars = self.deduction.stars
        text = (
            f"{self.needs(self.unit)} and has just {counted(len(stars), 'open cell')}, "
            f"so {_cells(stars)} {_by_number(stars, 'is a star', 'are stars')}"
        )
        return self.step([text], self._members[self.unit])

    def touching(self) -> Step:
        star = self.deduction.star
        assert star is not None
        text = f"stars never touch, so the cells round the star at {cell_name(star)} are empty"
        return replace(self.step([text], [star]), where=f"the star at {cell_name(star)}")

    def _takes_all(self, inner: Sequence[Unit], outer: Sequence[Unit]) -> Step:
        count, kind = self.deduction.count, outer[0].kind
        stars = {1: "the", 2: "both"}.get(count, f"all {count}")
        stars += f"{' remaining' if self.held(*outer) else ''} star{'s' * (count > 1)}"
        those = _by_number(outer, f"that {kind}", f"those {kind}s")
        takes = _by_number(inner, f"that {inner[0].kind} takes", f"those {inner[0].kind}s take")
        sentences = [
            f"the open cells of {named(inner)} all lie in {named(outer)}, "
            f"so {takes} {stars} of {those}",
            f"the rest of {named(outer)} is empty",
        ]
        return replace(self.step(sentences, self.open(*inner)), where=named(inner))

    def regions_in_band(self) -> Step:
        return self._takes_all(self.regions, self.lines)

    def band_in_regions(self) -> Step:
        return self._takes_all(self.lines, self.regions)

    def every_way(self) -> Step:
        apart = ", and they cannot touch" if self.deduction.count > 1 else ""
        return self.agreement([self.needs(self.unit) + apart], self.open(self.unit))

    def crowds_out(self) -> Step:
        (cell,), victim = self.deduction.dots, self.open(self.unit)
        closed = {other for other in victim if touching(cell, other)}
        reasons = ["its neighbours"] if closed else []
        for unit, members in self._members.items():
            more = victim.intersection(members) - closed - {cell}
            if more and cell in members and self.need(unit) == 1:
                closed |= more
                reasons.append(f"the rest of {unit}")
        count = self.deduction.count
        wanted = "its other star" if cell in victim else "its star"
        wanted = wanted if count == 1 else f"{count} {'more ' * (cell in victim)}stars"
        sentences = [
            f"a star at {cell_name(cell)} would rule out {listed(reasons)}, "
            f"and leave {self.unit} no room for {wanted}",
            f"so {cell_name(cell)} is empty",
        ]
        supposed = replace(_supposed(cell, "test_square"), dots=tuple(sorted(closed)))
        return replace(self.step(sentences, victim | {cell}), consequences=(supposed,))

    def line_pair(self) -> Step:
        return self.agreement([self.needs(*self.lines)], self.band)

    def rest_of_lines(self) -> Step:
        most = self.need(*self.lines) - self.deduction.count
        premise = f"outside {self.unit}, the open cells there have room for only {most}"
        return self.region_gives(premise, inside=True)

    def others_give_little(self) -> Step:
        others = self.shares((r for r in self.regions if r != self.unit), least=False)
        premise = f"{others}, and only {self.unit} can give the rest"
        return self.region_gives(premise if others else "only one region can give any", inside=True)

    def others_give_much(self) -> Step:
        others = self.shares((r for r in self.regions if r != self.unit), least=True)
        left = self.need(self.unit) - self.deduction.count
        premise = f"{others}, which leaves {f'at most {left}' if left else 'none'}"
        return self.region_gives(premise if others else self.needs(self.unit), inside=False)

    def left_in_band(self) -> Step:
        premises = [
            self.needs(*self.lines),
            f"the open cells of {named(self.regions)} lie inside and take "
            f"{self.need(*self.regions)}, so the other cells hold exactly {self.deduction.count}",
        ]
        return self.agreement(premises, self.band - self.open(*self.regions), *self.band)

    def left_outside(self) -> Step:
        count = self.deduction.count
        premises = [
            f"{self.needs(*self.lines)}, all from {named(self.regions)}",
            f"{_by_number(self.regions, 'that region needs', 'those regions need')} "
            f"{self.need(*self.regions)}, so exactly {count} must go outside {named(self.lines)}",
        ]
        return self.agreement(premises, self.open(*self.regions) - self.band, *self.band)

    def _short_of_room(self, *units: Unit) -> Step:
        cells = self.open(*units)
        fit = f"room for only {room(cells, self.need(*units))}" if cells else "no open cell"
        text = f"{self.needs(*units)}, but {_by_number(units, 'has', 'have')} {fit}"
        return self.step([text], [cell for unit in units for cell in self._members[unit]])

    def no_room(self) -> Step:
        return self._short_of_room(self.unit)

    def pair_no_room(self) -> Step:
        return self._short_of_room(*self.lines)

    def overfull(self) -> Step:
        text = f"{self.unit} has {len(self.held(self.unit))} stars, which is too many"
        return self.step([text], self._members[self.unit])

    def _band_fails(self, why: str) -> Step:
        text = f"{self.needs(*self.lines)}, but {why}"
        return self.step([text], [cell for line in self.lines for cell in self._members[line]])

    def band_starved(self) -> Step:
        givers = self.shares(self.regions, least=False)
        return self._band_fails(f"{givers}, and no other region can give any")

    def band_flooded(self) -> Step:
        return self._band_fails(self.shares(self.regions, least=True))


_SENTENCES: dict[int, Callable[[Narrator], Step]] = {
    rules.FULL: Narrator.full,
    rules.JUST_ENOUGH: Narrator.just_enough,
    rules.TOUCHING: Narrator.touching,
    rules.REGIONS_IN_BAND: Narrator.regions_in_band,
    rules.BAND_IN_REGIONS: Narrator.band_in_regions,
    rules.EVERY_WAY: Narrator.every_way,
    rules.CROWDS_OUT: Narrator.crowds_out,
    rules.LINE_PAIR: Narrator.line_pair,
    rules.REST_OF_LINES: Narrator.rest_of_lines,
    rules.OTHERS_GIVE_LITTLE: Narrator.others_give_little,
    rules.OTHERS_GIVE_MUCH: Narrator.others_give_much,
    rules.LEFT_IN_BAND: Narrator.left_in_band,
    rules.LEFT_OUTSIDE: Narrator.left_outside,
    rules.NO_ROOM: Narrator.no_room,
    rules.OVERFULL: Narrator.overfull,
    rules.PAIR_NO_ROOM: Narrator.pair_no_room,
    rules.BAND_STARVED: Narrator.band_starved,
    rules.BAND_FLOODED: Narrator.band_flooded,
}


def _supposed(cell: Cell, technique: str) -> Step:
    name = cell_name(cell)
    return Step(technique, (cell,), (), (cell,), f"Suppose {name} is a star.", name)


def narrate(board: Board, deduction: Deduction, chain: Sequence[Deduction] = ()) -> Step:
    """The step for a deduction. A refuted star comes with the `chain` that refutes it."""
    if deduction.rule != rules.REFUTED:
        return _SENTENCES[deduction.rule](Narrator(board, deduction))
    (cell,), technique = deduction.dots, TECHNIQUES[deduction.rung]
    name = cell_name(cell)
    numbers = itertools.count(1)
    *followed, end = (
        replace(
            _SENTENCES[link.rule](Narrator(board, link, in_chain=True)),
            link=0 if link.rule in _PLAIN_RULES else next(numbers),
        )
        for link in chain
    )
    text = " ".join(
        [
            f"Suppose {name} is a star, and dot what each star rules out.",
            *(f"({step.link}) {step.text}" for step in followed if step.link),
            f"Then {end.text[0].lower()}{end.text[1:]} That cannot be, so {name} is empty.",
        ]
    )
    focus = tuple(sorted({cell, *end.focus}))
    consequences = (_supposed(cell, technique), *followed, end)
    return Step(technique, (), (cell,), focus, text, name, consequences=consequences)
