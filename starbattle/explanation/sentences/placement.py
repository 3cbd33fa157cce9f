"""`placement`: what every way to put some stars in a group of cells agrees on."""

from collections.abc import Iterable

from ..._support.words import by_number, counted, sentence
from ...board.cells import Cell, patches, touching
from ...board.room import Blocks, cover, covers
from ...techniques.placement import EVERY_WAY
from ..names import cell_names, span_name
from ..narrator import Narrator, Telling, tells

_MOST_CHOICES_SPELT = 3
_NUMBER_WORDS = {3: "three", 5: "five", 7: "seven"}


@tells(EVERY_WAY)
def every_way(say: Narrator) -> Telling:
    group = say.open(say.unit)
    if line := _tight_run(say, group):
        which = "both ends" if say.count == 2 else "every other one"
        shape = f"{_NUMBER_WORDS.get(len(group), len(group))} cells in a {line}"
        text = f"{say.needs(say.unit)} from {shape}, so star {which}: {cell_names(say.stars)}"
        return Telling("", sentence(text), group)
    return agreement(say, sentence(say.needs(say.unit)), "its open cells", group)


def _tight_run(say: Narrator, group: set[Cell]) -> str | None:
    """The kind of line, if the group is one straight run that only just holds its stars."""
    if len(say.stars) == say.count > 1 and len(group) == 2 * say.count - 1:
        top, bottom = min(group)[0], max(group)[0]
        if len(patches(group)) == 1 and len({cell[top != bottom] for cell in group}) == 1:
            return "row" if top == bottom else "column"
    return None


def agreement(say: Narrator, premise: str, called: str, group: set[Cell]) -> Telling:
    """Conclude from a premise that puts the deduction's count of stars in `group`, so `called`."""
    options = covers(group, say.count) if 1 < say.count < len(group) and not say.in_chain else ()
    blocks = max(options, key=lambda blocks: _is_evident(say, blocks), default=None)
    if blocks:
        cut = sentence(f"{called} fit in {_blocks_named(blocks)}, so each block holds one")
        conclusion = f"{cut} {_concluded(say, _reason_by_blocks(say, blocks))}"
    elif reason := _plain_reason(say, group):
        conclusion = _concluded(say, reason)
    elif blocks := _too_few_blocks(say, group):
        conclusion = _concluded(
            say,
            f"a star at {cell_names(say.dots)} would leave only {_blocks_named(blocks)} for "
            f"{counted(len(blocks) + 1, 'star')}",
        )
    else:
        reason = f"with a star at {cell_names(say.dots, 'or')} they cannot fit without touching"
        conclusion = _concluded(say, reason)
    return Telling(premise, conclusion, group | say.band, blocks=blocks or ())


def _blocks_named(blocks: Blocks) -> str:
    return f"{counted(len(blocks), 'block')} of 2x2 ({', '.join(map(span_name, blocks))})"


def _concluded(say: Narrator, reason: str) -> str:
    are_stars = by_number(say.stars, "that is a star", "those are stars")
    are_empty = by_number(say.dots, "that cell is empty", "those cells are empty")
    return sentence(f"{reason}, so {are_stars if say.stars else are_empty}")


def _touches_all(cell: Cell, others: Iterable[Cell]) -> bool:
    return all(touching(cell, other) for other in others)


def _is_evident(say: Narrator, blocks: Blocks) -> bool:
    """Whether each new mark follows from a single block."""
    are_alone = all((star,) in blocks for star in say.stars)
    return are_alone and all(any(_touches_all(dot, block) for block in blocks) for dot in say.dots)


def _reason_by_blocks(say: Narrator, blocks: Blocks) -> str:
    if say.stars and _is_evident(say, blocks):
        have = by_number(say.stars, "one block has", f"{len(say.stars)} blocks have")
        return f"{have} no cell but {cell_names(say.stars)}"
    if say.stars:
        return f"every way to put a star in each block uses {cell_names(say.stars)}"
    if _is_evident(say, blocks):
        return f"a star at {cell_names(say.dots, 'or')} would touch one block's star"
    return f"with a star at {cell_names(say.dots, 'or')}, the blocks could not each hold one"


def _plain_reason(say: Narrator, group: set[Cell]) -> str | None:
    if say.stars and len(group) == 1:
        return f"the only open cell for it is {cell_names(say.stars)}"
    if say.stars:
        return f"every way to fit them without touching uses {cell_names(say.stars)}"
    if say.count == 1 and len(group) <= _MOST_CHOICES_SPELT:
        return f"at {cell_names(group, 'or')} that star touches {cell_names(say.dots)}"
    if say.count == 1:
        return f"wherever that star goes it touches {cell_names(say.dots)}"
    if all(_touches_all(dot, group - {dot}) for dot in say.dots):
        return f"a star at {cell_names(say.dots, 'or')} would touch every other cell for them"
    return None


def _too_few_blocks(say: Narrator, group: set[Cell]) -> Blocks | None:
    """Blocks that cover what a star on the step's one dot would leave, and are one too few."""
    dot, *others = say.dots
    if others or say.in_chain:
        return None
    rest = {cell for cell in group - {dot} if not touching(cell, dot)}
    count = say.count - 1 - (dot in group)
    blocks = cover(rest, count)
    return blocks if blocks and len(blocks) == count else None
