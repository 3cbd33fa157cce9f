"""`placement`: what every way to put some stars in a group of cells agrees on."""

from collections.abc import Iterable

from ...board.cells import Cell, patches, touching
from ...board.room import Blocks, cover, covers
from ...language import Message, message
from ...techniques.placement import EVERY_WAY
from ..narrator import Narrator, Telling, tells

_MOST_CHOICES_SPELT = 3


@tells(EVERY_WAY)
def every_way(say: Narrator) -> Telling:
    group, needs = say.open(say.unit), say.needs(say.unit)
    if line := _tight_run(say, group):
        said = message("tight_run", needs=needs, length=len(group), line=line, stars=say.stars)
        return Telling(said, group)
    return agreement(say, message("placement", needs=needs), "unit", group)


def _tight_run(say: Narrator, group: set[Cell]) -> str | None:
    """The kind of line, if the group is one straight run that only just holds its stars."""
    if len(say.stars) == say.count > 1 and len(group) == 2 * say.count - 1:
        top, bottom = min(group)[0], max(group)[0]
        if len(patches(group)) == 1 and len({cell[top != bottom] for cell in group}) == 1:
            return "row" if top == bottom else "column"
    return None


def agreement(say: Narrator, premise: Message, group_kind: str, group: set[Cell]) -> Telling:
    """Add the conclusion to a premise, which puts the deduction's count of stars in `group`."""
    # A chain is kept brief, but the ways to fill several lines cannot be tried without the blocks.
    names_blocks = not say.in_chain or bool(say.lines)
    options = covers(group, say.count) if 1 < say.count < len(group) and names_blocks else ()
    blocks = max(options, key=lambda blocks: _is_evident(say, blocks), default=None)
    if blocks:
        then = _concluded(say, _reason_by_blocks(say, blocks))
        conclusion = message(
            "by_blocks", group=group_kind, count=len(blocks), blocks=blocks, then=then
        )
    elif reason := _plain_reason(say, group):
        conclusion = _concluded(say, reason)
    elif blocks := _too_few_blocks(say, group):
        counts = {"count": len(blocks), "needed": len(blocks) + 1}
        reason = message("reason.too_few_blocks", dots=say.dots, blocks=blocks, **counts)
        conclusion = _concluded(say, reason)
    else:
        conclusion = _concluded(say, message("reason.cannot_fit", dots=say.dots))
    premise["values"]["conclusion"] = conclusion
    return Telling(premise, group | say.band, blocks=blocks or ())


def _concluded(say: Narrator, reason: Message) -> Message:
    if say.stars:
        return message("so_stars", reason=reason, stars=say.stars)
    return message("so_empty", reason=reason, dots=say.dots)


def _touches_all(cell: Cell, others: Iterable[Cell]) -> bool:
    return all(touching(cell, other) for other in others)


def _is_evident(say: Narrator, blocks: Blocks) -> bool:
    """Whether each new mark follows from a single block."""
    are_alone = all((star,) in blocks for star in say.stars)
    return are_alone and all(any(_touches_all(dot, block) for block in blocks) for dot in say.dots)


def _reason_by_blocks(say: Narrator, blocks: Blocks) -> Message:
    if say.stars and _is_evident(say, blocks):
        return message("reason.lone_blocks", count=len(say.stars), stars=say.stars)
    if say.stars:
        return message("reason.every_block", stars=say.stars)
    id = "reason.touches_block" if _is_evident(say, blocks) else "reason.spoils_blocks"
    return message(id, dots=say.dots)


def _plain_reason(say: Narrator, group: set[Cell]) -> Message | None:
    if say.stars:
        id = "reason.only_cell" if len(group) == 1 else "reason.every_way"
        return message(id, stars=say.stars)
    if say.count == 1 and len(group) <= _MOST_CHOICES_SPELT:
        return message("reason.each_choice", cells=group, dots=say.dots)
    if say.count == 1:
        return message("reason.any_choice", dots=say.dots)
    if all(_touches_all(dot, group - {dot}) for dot in say.dots):
        return message("reason.touches_rest", dots=say.dots)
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
