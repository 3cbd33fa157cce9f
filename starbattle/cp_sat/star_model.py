"""A CP-SAT model with a Boolean for each cell, and a way to use one for many boards."""

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator

from ortools.sat.python import cp_model

from ..board.cells import Cell


class StarModel(cp_model.CpModel):
    """`star[cell]` is true where the cell holds a star.

    The cells' variables are the first in the model, and are numbered in reading order. The methods
    that every proof calls write those numbers straight into `proto`, the model's stored form.
    Building OR-Tools' expression objects instead would make a proof a tenth slower.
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
        # CP-SAT has a simpler constraint for a sum of one. Its presolve would make the swap, but
        # solving.py switches presolve off.
        if count == 1:
            constraint.exactly_one.literals.extend(numbers)
        else:
            linear = constraint.linear
            linear.vars.extend(numbers)
            linear.coeffs.extend([1] * len(numbers))
            linear.domain.extend([count, count])

    def forbid(self, stars: Iterable[Cell]) -> None:
        """Rule out a solution, by requiring that at least one of its cells holds no star."""
        # In `proto`, the negation of variable n is written as -n - 1, which is `~n`.
        negations = [~self._number[cell] for cell in stars]
        self.proto.constraints.add().bool_or.literals.extend(negations)

    def try_first(self, stars: Iterable[Cell]) -> None:
        """Have CP-SAT test these stars, with every other cell empty, before it searches."""
        values = [0] * len(self.star)
        for cell in stars:
            values[self._number[cell]] = 1
        self.proto.solution_hint.vars.extend(range(len(values)))
        self.proto.solution_hint.values.extend(values)

    def starred(
        self, cells: Iterable[Cell], response: cp_model.CpSolverResponse
    ) -> tuple[Cell, ...]:
        """The cells among `cells` that hold a star in the response's solution."""
        values = response.solution
        return tuple(cell for cell in cells if values[self._number[cell]])


def reused(
    build: Callable[[int, int | None], StarModel],
) -> Callable[[int, int | None], contextlib.AbstractContextManager[StarModel]]:
    """Turn a function that builds a model into one that lends the model to a `with` block.

    Making or cloning a `CpModel` takes about as long as the whole proof of a small board. So when
    a block ends, whatever it added is removed, and the model is kept for the next block.

    A block must not use True, False or `new_constant` as a variable. `CpModel` caches the variable
    that it makes for a constant, and would hand it to a later block after it had been removed.
    """

    @functools.lru_cache(maxsize=32)
    def idle_models(size: int, stars: int | None) -> list[tuple[StarModel, cp_model.CpModel]]:
        """The models that are not on loan, each with a clean copy. The cache keeps the list."""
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
        # If the block raises, the next lines are skipped on purpose. The model is then never lent
        # again, since a search on another thread may still be reading it.
        model.proto.copy_from(as_built.proto)
        idle.append((model, as_built))

    return lend
