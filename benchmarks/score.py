"""The score against publishers' labels, also cross-validated, and against people's times."""

import itertools

import numpy as np
from common import corpus, table, warm_up

import starbattle as sb
from starbattle._support.deadline import Deadline
from starbattle.ladder import solve
from starbattle.rating import efforts

FOLDS, SHUFFLES = 5, 10
# The growth for each rung, and the powers of a step's size, open cells and choices.
WEIGHTS = 1.3, 1, 1, 0.5
GRID = list(itertools.product((1, 1.15, 1.3, 1.5, 2), (0, 0.5, 1), (0, 0.5, 1, 1.5), (0, 0.5, 1)))


def score_of(steps: np.ndarray, weights: tuple[float, ...]) -> float:
    (rung, size, open_cells, choices), (growth, *powers) = steps.T, weights
    factors = np.stack([np.maximum(size, 1), open_cells, 1 / choices], axis=1) ** powers
    return round(float(growth**rung @ factors.prod(axis=1)) ** 0.5, 1)


def ranks(values: np.ndarray) -> np.ndarray:
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")) / 2


def spearman(scores: np.ndarray, labels: np.ndarray) -> float:
    return float(np.corrcoef(ranks(scores), ranks(labels))[0, 1])


def auc(scores: np.ndarray, is_hard: np.ndarray) -> float:
    return float((np.sign(scores[is_hard, None] - scores[~is_hard]).mean() + 1) / 2)


def scored(name: str) -> tuple[np.ndarray, list[str]]:
    """Each puzzle's score under each weighting of the grid, and the labels."""
    scores, labels = [], []
    for board, label in corpus(name):
        steps = np.transpose(efforts(solve(board, Deadline()).ladder))
        assert score_of(steps, WEIGHTS) == sb.rate(board).score
        scores.append([score_of(steps, weights) for weights in GRID])
        labels.append(label)
    return np.array(scores).T, labels


def main() -> None:
    warm_up()
    (krazydad, work), (linkedin, days) = scored("krazydad"), scored("linkedin")
    lwork, weekend = np.array(work, float), np.isin(days, ["Fri", "Sat", "Sun"])

    def figures(choice: int, first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
        return spearman(krazydad[choice, first], lwork[first]), auc(
            linkedin[choice, second], weekend[second]
        )

    random, held_out = np.random.default_rng(0), []
    for _ in range(SHUFFLES):
        folds = [random.permutation(len(labels)) % FOLDS for labels in (lwork, weekend)]
        for fold in range(FOLDS):
            train = [each != fold for each in folds]
            best = max(range(len(GRID)), key=lambda choice, t=train: sum(figures(choice, *t)))
            held_out.append(figures(best, *(~each for each in train)))
    results = {
        "Shipped weights, all puzzles": figures(GRID.index(WEIGHTS), lwork >= 0, weekend | True),
        f"Chosen on 4 folds, measured on the fifth ({SHUFFLES} shuffles)": np.mean(
            held_out, axis=0
        ),
    }
    table(
        ["Weights", "Spearman, KrazyDad `lwork`", "AUC, LinkedIn Friday to Sunday"],
        ([name, *(f"{figure:.3f}" for figure in pair)] for name, pair in results.items()),
    )

    timed = corpus("linkedin-times")
    ratings, seconds = (
        [sb.rate(board) for board, _ in timed],
        np.array([label for _, label in timed], float),
    )
    measures = {
        "The score": [rating.score for rating in ratings],
        "The order of `Rating`": [sum(other < rating for other in ratings) for rating in ratings],
        "Size alone": [rating.size for rating in ratings],
    }
    table(
        ["Measure", f"Spearman with people's times, {len(timed)} puzzles"],
        ([name, f"{spearman(np.array(values), seconds):.2f}"] for name, values in measures.items()),
    )


if __name__ == "__main__":
    main()
