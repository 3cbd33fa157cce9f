"""A CP-SAT model with a Boolean for each cell, and a way to use one for many boards."""

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator

from ortools.sat.python import cp_model

from ..board.cells import Cell


class StarModel(cp_model.CpModel):
    """`star[cell]` is true where the cell holds a star.

    These are the model's first variables, in reading order. The methods that every proof calls
    write their numbers into the model's `proto`, since expressions make a proof a tenth slower.
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        cells = itertools.product(range(size), range(size))
        self.star = {cell: self.new_bool_var("") for cell in cells}
        self._number = {cell: star.index for cell, star in self.star.items()}

    def stars_in(self, cells: Iterable[Cell]) -> list[cp_model.IntVar]:
        return [self.star[cell] for cell in cells]

    def add_star_count(self, cells: Iterable[Cell], count: int) -> None:
        """Exactly `count` of these cells hold a star."""
        numbers = [self._number[cell] for cell in cells]
        constraint = self.proto.constraints.add()
        if count == 1:  # Without presolve, CP-SAT would not see that this is the simpler rule.
            constraint.exactly_one.literals.extend(numbers)
        else:
            linear = constraint.linear
            linear.vars.extend(numbers)
            linear.coeffs.extend([1] * len(numbers))
            linear.domain.extend([count, count])

    def forbid(self, stars: Iterable[Cell]) -> None:
        """At least one of these cells holds no star."""
        negations = [~self._number[cell] for cell in stars]
        self.proto.constraints.add().bool_or.literals.extend(negations)

    def try_first(self, stars: Iterable[Cell]) -> None:
        """Hint at a value for every cell, which CP-SAT then tests before it searches."""
        values = [0] * len(self.star)
        for cell in stars:
            values[self._number[cell]] = 1
        self.proto.solution_hint.vars.extend(range(len(values)))
        self.proto.solution_hint.values.extend(values)

    def starred(
        self, cells: Iterable[Cell], response: cp_model.CpSolverResponse
    ) -> tuple[Cell, ...]:
        """Those of these cells that hold a star in the response's solution."""
        values = response.solution
        return tuple(cell for cell in cells if values[self._number[cell]])


def reused(
    build: Callable[[int, int | None], StarModel],
) -> Callable[[int, int | None], contextlib.AbstractContextManager[StarModel]]:
    """Lend what `build` makes to one `with` block at a time, and undo what the block adds.

    Making or cloning a `CpModel` takes about as long as the whole proof of a small board. A block
    must not use True, False or `new_constant` as a variable, because the model would remember it.
    """

    @functools.lru_cache(maxsize=32)
    def idle_models(size: int, stars: int | None) -> list[tuple[StarModel, cp_model.CpModel]]:
        return []

    @contextlib.contextmanager
    def lend(size: int, stars: int | None) -> Iterator[StarModel]:
        idle = idle_models(size, stars)
        try:
            model, as_built = idle.pop()  # This is atomic, so no two threads get the same model.
        except IndexError:
            model = build(size, stars)
            as_built = model.clone()
        yield model
        # After an exception the model is dropped, since a search may still be reading it.
        model.proto.copy_from(as_built.proto)
        idle.append((model, as_built))

    return lend
