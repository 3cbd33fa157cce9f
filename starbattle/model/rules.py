"""The rules as a CP-SAT model. Variable `row * size + column` is that cell; `~` negates one."""

import functools
import itertools
from collections.abc import Iterable, Sequence

# `cp_model` wraps this module, and imports pandas, which takes longer than the rest of a short run.
from ortools.sat.python import cp_model_helper as cp_sat

from ..board.cells import Cell
from ..board.grid import FREE_BYTE, VOID_BYTE, Board, cell_bytes


class Model:
    def __init__(self, start: "Model | None" = None) -> None:
        self.proto = cp_sat.CpModelProto()
        if start is not None:
            self.proto.copy_from(start.proto)

    def new_variable(self, low: int = 0, high: int = 1) -> int:
        self.proto.variables.add().domain.extend([low, high])
        return len(self.proto.variables) - 1

    def any_of(self, literals: Sequence[int]) -> None:
        self.proto.constraints.add().bool_or.literals.extend(literals)

    def at_most_one(self, literals: Sequence[int]) -> None:
        self.proto.constraints.add().at_most_one.literals.extend(literals)

    def exactly(self, count: int, literals: Sequence[int]) -> None:
        if count == 1:  # Without presolve, CP-SAT would not see that this is the simpler rule.
            self.proto.constraints.add().exactly_one.literals.extend(literals)
        else:
            self.weighted_sum(count, literals, [1] * len(literals))

    def weighted_sum(self, total: int, variables: Sequence[int], weights: Sequence[int]) -> None:
        linear = self.proto.constraints.add().linear
        linear.vars.extend(variables)
        linear.coeffs.extend(weights)
        linear.domain.extend([total, total])

    def hint(self, stars: Iterable[Cell], size: int) -> None:
        """Every cell gets a value: CP-SAT then tests them against the model before it searches."""
        values = [0] * size**2
        for variable in variables_of(stars, size):
            values[variable] = 1
        self.proto.solution_hint.vars.extend(range(size**2))
        self.proto.solution_hint.values.extend(values)


def variables_of(cells: Iterable[Cell], size: int) -> list[int]:
    return [row * size + column for row, column in cells]


@functools.lru_cache(maxsize=32)
def shared_rules(size: int, stars: int | None) -> Model:
    """What all boards of one size share: stars never touch, and each line has any `stars`."""
    model = Model()
    for _ in range(size * size):
        model.new_variable()
    for line in range(size if stars else 0):
        model.exactly(stars or 0, range(line * size, (line + 1) * size))
        model.exactly(stars or 0, range(line, size * size, size))
    for corner in variables_of(itertools.product(range(size - 1), range(size - 1)), size):
        model.at_most_one([corner, corner + 1, corner + size, corner + size + 1])
    return model


def rules_of(board: Board) -> Model:
    model = Model(shared_rules(board.size, board.stars))
    members: dict[int, list[int]] = {}
    for variable, region in enumerate(cell_bytes(board)):
        members.setdefault(region, []).append(variable)
    members.pop(FREE_BYTE, None)
    for region, variables in members.items():
        model.exactly(0 if region == VOID_BYTE else board.stars, variables)
    for variable in variables_of(board.given, board.size):
        model.any_of([variable])
    return model


def _count_along(model: Model, taken: Sequence[int], total: int) -> None:
    """`total` of these places are taken, and no two side by side: say how far each can stand."""
    size, never = len(taken), model.new_variable()
    model.any_of([~never])

    @functools.cache
    def reached(count: int, place: int) -> int:
        """Whether `count` are taken up to this place."""
        if count > 0 and (count > total or place < 2 * (count - 1)):
            return never
        if count <= 0 or place >= size - 1 - 2 * (total - count):
            return ~never
        return model.new_variable()

    model.exactly(total, taken)
    for count, place in itertools.product(range(1, total + 2), range(size)):
        here, before = reached(count, place), reached(count, place - 1)
        model.any_of([~before, here])
        model.any_of([~here, reached(count - 1, place - 2)])
        model.any_of([~here, before, taken[place]])
        model.any_of([~taken[place], ~reached(count - 1, place - 1), here])


def count_along_line_pairs(model: Model, board: Board) -> None:
    """Redundant: two neighbouring lines hold their stars in a row, with a gap after each."""
    span = range(board.size)
    rows = [[row * board.size + column for column in span] for row in span]
    for lines in (rows, [[row[column] for row in rows] for column in span]):
        for first, second in itertools.pairwise(lines):
            taken = [model.new_variable() for _ in span]
            for either, one, other in zip(taken, first, second, strict=True):
                model.exactly(1, [~either, one, other])
            for neighbours in itertools.pairwise(taken):
                model.at_most_one(neighbours)
            _count_along(model, taken, 2 * board.stars)
