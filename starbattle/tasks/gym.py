"""Importing this registers the "star_battle" data set and its curriculum with reasoning-gym."""

from dataclasses import dataclass
from typing import Any

from .._support.extras import require
from .._support.seeds import checked_seed, derived_seed
from ..board.cells import cell_name
from ..board.grid import line_of
from ..board.symmetry import fingerprint
from ..choices import Difficulty
from ..construct.options import Options
from ..construct.recipe import make_recipe
from ..formats import loads
from ..generate import generate_puzzle
from ..techniques.catalogue import DIFFICULTIES
from .grading import grade
from .prompts import prompt

require("reasoning_gym", "gym", "starbattle.tasks.gym")

from reasoning_gym.coaching import BaseCurriculum, ScalarAttributeDefinition  # noqa: E402
from reasoning_gym.dataset import ProceduralDataset  # noqa: E402
from reasoning_gym.factory import register_dataset  # noqa: E402

NAME = "star_battle"


@dataclass
class StarBattleConfig:
    """To reasoning-gym, `size` is the number of items."""

    # Smaller boards have so few likely answers that a model could memorise a test set's answers
    # from its training set.
    board_size: int = 11
    stars: int | None = None
    difficulty: Difficulty = "easy"
    seed: int | None = None
    size: int = 500

    def options(self) -> Options:
        return {"size": self.board_size, "stars": self.stars, "difficulty": self.difficulty}

    def validate(self) -> None:
        make_recipe(**self.options())


class StarBattleDataset(ProceduralDataset):  # type: ignore[misc]
    def __init__(self, config: StarBattleConfig) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)

    def __getitem__(self, index: int) -> dict[str, Any]:
        # With seed + index, neighbouring seeds would share nearly every item.
        seed = derived_seed(NAME, checked_seed(self.seed), int(index))
        puzzle = generate_puzzle(**self.config.options(), seed=seed)
        return {
            "question": prompt(puzzle),
            "answer": ", ".join(map(cell_name, puzzle.solution)),
            "metadata": {
                "source_dataset": NAME,
                "source_index": index,
                "id": fingerprint(puzzle),
                "board": line_of(puzzle.board),
                "score": puzzle.rating.score,
                "difficulty": {
                    "board_size": puzzle.board.size,
                    "difficulty": puzzle.rating.difficulty,
                },
            },
        }

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        return grade(loads(entry["metadata"]["board"]), answer)


class StarBattleCurriculum(BaseCurriculum):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(type(self).__name__, StarBattleConfig)
        levels = {"board_size": [5, 6, 8, 10, 14], "difficulty": list(DIFFICULTIES)}
        self._define_attributes(
            *(
                ScalarAttributeDefinition(
                    name=name, field_name=name, levels=values, description=name
                )
                for name, values in levels.items()
            )
        )


register_dataset(NAME, StarBattleDataset, StarBattleConfig, StarBattleCurriculum)
