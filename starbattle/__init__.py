"""Star Battle puzzles, each proved unique by CP-SAT and rated by a ladder of human techniques.

The names below are the public interface, with `starbattle.strategies`. Each loads on first use,
so that importing the package costs neither Numba nor OR-Tools.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "1.0.0"

_HOMES = {
    "board.grid": ("Board",),
    "board.rules": ("Violation", "check_answer"),
    "book": ("write_book",),
    "errors": (
        "BudgetError",
        "DisagreementError",
        "InputError",
        "StarBattleError",
        "TimeLimitError",
        "WorkerError",
    ),
    "formats": ("dumps", "iter_boards", "load", "load_pack", "loads"),
    "generate": ("generate_puzzle",),
    "ladder": ("explain", "hint"),
    "model": ("Proof", "SolutionCount", "count_solutions", "prove"),
    "pack": ("generate_pack",),
    "rating": ("Rating", "rate"),
    "render.image": ("write_image",),
    "render.svg": ("to_svg",),
    "repairs": ("repair",),
    "puzzle": ("GENERATOR_VERSION", "Puzzle"),
    "explanation.step": ("Mistake", "Step"),
}

if TYPE_CHECKING:
    from .board import Board
    from .board.rules import Violation, check_answer
    from .book import write_book
    from .errors import (
        BudgetError,
        DisagreementError,
        InputError,
        StarBattleError,
        TimeLimitError,
        WorkerError,
    )
    from .explanation.step import Mistake, Step
    from .formats import dumps, iter_boards, load, load_pack, loads
    from .generate import generate_puzzle
    from .ladder import explain, hint
    from .model import Proof, SolutionCount, count_solutions, prove
    from .pack import generate_pack
    from .puzzle import GENERATOR_VERSION, Puzzle
    from .rating import Rating, rate
    from .render.image import write_image
    from .render.svg import to_svg
    from .repairs import repair
else:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f".{module}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted([*__all__, "__version__"])


__all__ = [
    "GENERATOR_VERSION",
    "Board",
    "BudgetError",
    "DisagreementError",
    "InputError",
    "Mistake",
    "Proof",
    "Puzzle",
    "Rating",
    "SolutionCount",
    "StarBattleError",
    "Step",
    "TimeLimitError",
    "Violation",
    "WorkerError",
    "check_answer",
    "count_solutions",
    "dumps",
    "explain",
    "generate_pack",
    "generate_puzzle",
    "hint",
    "iter_boards",
    "load",
    "load_pack",
    "loads",
    "prove",
    "rate",
    "repair",
    "to_svg",
    "write_book",
    "write_image",
]
