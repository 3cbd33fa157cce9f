"""The puzzles of a game that is given none, and where that game is kept."""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

import platformdirs

from .._support.arguments import whole_number
from .._support.files import cannot_write
from .._support.seeds import Seed
from ..argument_names import argument
from ..construct.options import Design, Options
from ..construct.recipe import make_recipe
from ..errors import InputError
from ..pack.plan import Plan
from ..puzzle import Puzzle
from ..techniques.catalogue import DIFFICULTIES
from .page import MAX_PUZZLES

USUAL_COUNT = 50

_DESIGNS: tuple[Design, ...] = (
    {"symmetry": "half-turn"},
    {"style": "maze"},
    {"symmetry": "diagonal"},
    {"style": "compact"},
    {"symmetry": "half-turn", "style": "maze"},
)
_EASY_SIZE = 7  # A 6x6 has too few symmetric puzzles.


def fresh_plan(count: int | None, seed: Seed) -> Plan:
    """So many puzzles for each level, the designs in turn."""
    count = whole_number(
        "count", USUAL_COUNT if count is None else count, 1, MAX_PUZZLES // len(DIFFICULTIES)
    )
    sections = [
        (
            make_recipe(**_options(level, design)),
            len(range(turn, count, len(_DESIGNS))),
        )
        for level in DIFFICULTIES
        for turn, design in enumerate(_DESIGNS)
    ]
    return Plan(tuple(sections), seed)


def _options(level: str, design: Design) -> Options:
    size = _EASY_SIZE if level == "easy" else None
    return cast(Options, {**design, "difficulty": level, "size": size})


def in_turns(plan: Plan, puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """A plan's puzzles by level, and within each level one of every section in turn."""
    places = (
        (DIFFICULTIES.index(p.rating.difficulty), slot.index, p)
        for slot, p in zip(plan.slots(), puzzles, strict=True)
    )
    return [puzzle for *_, puzzle in sorted(places, key=lambda place: place[:2])]


def games_folder() -> Path:
    """Firefox keeps saves for each path, and as a snap cannot read hidden or temporary folders."""
    try:
        folder = platformdirs.user_documents_path() / "starbattle"
        folder.mkdir(parents=True, exist_ok=True)
    except RuntimeError:
        raise InputError(
            f"there is no home folder: pass {argument('output')}", code="cannot_write"
        ) from None
    except OSError as error:
        raise InputError(
            f"{cannot_write(folder, error)}, or pass {argument('output')}", code="cannot_write"
        ) from None
    return folder
