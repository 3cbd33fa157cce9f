"""What a caller asks of a repair, and the quick refusals of what no search could find."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from .._support.deadline import Deadline
from .._support.seeds import Seed
from ..argument_names import argument
from ..board.grid import Board, is_draft, region_count
from ..board.looks import has_symmetry, images
from ..board.units import region_cells, split_regions, void_cells
from ..choices import Difficulty
from ..construct.options import Design
from ..construct.recipe import Recipe
from ..construct.steps.zones import pockets
from ..errors import InputError
from ..faults import faults_of, named
from ..model import prove_by, surely_no_layout
from ..model_queries import conflicting_units


class Request(NamedTuple):
    board: Board
    seed: Seed
    difficulty: Difficulty | None
    #: The rungs that may be the puzzle's hardest.
    rungs: range
    #: The regions that must not change. In a draft, that is all of them.
    kept: frozenset[int]
    keep_opening: bool
    #: Any of `symmetry`, `score` and `region_size`, checked.
    design: Design

    @property
    def own(self) -> frozenset[int]:
        """The regions that an opening may rest on, so long as the repair leaves them unchanged."""
        return self.kept or frozenset(range(region_count(self.board)))

    def recipe(self) -> Recipe:
        """The request as a `Recipe`, for the constraints. `make_recipe` would refuse some sizes."""
        board, cells = self.board, region_cells(self.board)
        shapes = tuple(tuple(cells[region]) for region in sorted(self.kept))
        design = cast(Design, {**self.design, "voids": void_cells(board)})
        return Recipe(board.size, board.stars, self.difficulty, None, shapes, design)


def refuse_options(request: Request) -> None:
    board, symmetry = request.board, request.design.get("symmetry")
    if board.shapeless and (request.keep_opening or "region_size" in request.design):
        option = argument("keep_opening" if request.keep_opening else "region_size")
        raise InputError(f"this board has no regions: drop {option}", code="conflicting_options")
    if symmetry and not has_symmetry(board, symmetry):
        raise InputError(
            f"this board has no {symmetry} symmetry to keep: draw each region's image too, "
            f"or drop {argument('symmetry')}",
            code="conflicting_options",
        )
    if symmetry and images(board.given, board.size, symmetry) != board.given:
        raise InputError(
            f"the given stars have no {symmetry} symmetry: give their images too, "
            f"or drop {argument('symmetry')}",
            code="unsupported",
        )


def refuse_board(request: Request, labels: Sequence[str], deadline: Deadline) -> None:
    """Refuse a board whose voids, given stars and kept regions leave it no solution."""
    board = request.board
    if board.shapeless:  # A repair may open its black cells, so they rule nothing out.
        return
    is_solvable = prove_by(board, deadline).verdict != "none"
    for fault in faults_of(board, deadline, labels, has_solution=is_solvable):
        # A repair can enlarge a region that has no room for its stars, but it cannot open the voids
        # that leave a row or column no room. Only a line's fault has voids among its cells.
        is_line = fault.kind == "no_room" and not set(void_cells(board)).isdisjoint(fault.cells)
        if is_line or (is_draft(board) and fault.kind != "swastika"):
            raise InputError(
                fault.text, code="unsupported" if fault.kind == "split" else "impossible"
            )
    if is_solvable:
        return
    if is_draft(board):
        raise InputError(
            f"{named(conflicting_units(board, deadline), labels)} cannot all have their stars, "
            "so this draft cannot be finished: redraw it there",
            code="impossible",
        )
    if _has_no_layout(request, deadline):
        fixed = {
            "kept regions": request.kept,
            "voids": void_cells(board),
            "given stars": board.given,
        }
        raise InputError(
            f"the {' and '.join(name for name, there in fixed.items() if there)} leave no way to "
            f"place the stars, wherever the other walls go: {'keep' if request.kept else 'use'} "
            "fewer",
            code="impossible",
        )


def _has_no_layout(request: Request, deadline: Deadline) -> bool:
    """Whether a brief search proves that the stars cannot be placed, however the walls move.

    Voids and kept regions cut the rest of the board into pockets. No region can move from one
    pocket to another, so each pocket must hold the stars of as many regions as it has now.
    """
    board, shapes, voids = request.board, request.recipe().shapes, void_cells(request.board)
    areas = [*((cells, range(1, 2)) for cells in shapes), (voids, range(1))]
    if not split_regions(board):
        for pocket in pockets(shapes, voids, board.size, board.stars, (1, board.size**2)):
            count = len({int(board.regions[cell]) for cell in pocket.cells})
            areas.append((tuple(pocket.cells), range(count, count + 1)))
    return surely_no_layout(deadline, board.size, board.stars, tuple(areas), (), board.given)
