"""Replays a what-if, given as plain JSON, from the rules of the puzzle alone.

It shares no code with the library's solvers or the kit's. From each link it reads the marks, and
which rows, columns and regions the message names. It then asks CP-SAT whether those units and the
rule against touching, with nothing else, force the marks. So a link fails if it is false, and also
if it is true for a reason that its text does not give.

Between links it dots what each star rules out, as the text tells the reader to.
"""

import itertools

from ortools.sat.python import cp_model

VOID, FREE = -1, -2


def units_of(board):
    """The cells and the number of stars of each unit, by its kind and index."""
    regions, size = board.regions.tolist(), board.size
    drawn = max(-1, *itertools.chain(*regions)) + 1
    cells = {}
    for row, column in itertools.product(range(size), repeat=2):
        region = regions[row][column]
        if region != VOID and (region != FREE or drawn < size):
            area = ("free", None) if region == FREE else ("region", region)
            for unit in ("row", row), ("column", column), area:
                cells.setdefault(unit, set()).add((row, column))
    return {
        unit: (members, board.stars * (size - drawn if unit[0] == "free" else 1))
        for unit, members in cells.items()
    }


def named_units(value):
    if isinstance(value, dict) and "kind" in value:
        yield value["kind"], None if value["kind"] == "free" else value["index"]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from named_units(each)


def cells_of(pairs):
    return set(map(tuple, pairs))


def around(cell):
    return {(cell[0] + down, cell[1] + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}


class Position:
    def __init__(self, board, stars, dots):
        self.units, self.stars = units_of(board), set()
        self.open = set().union(*(cells for cells, _ in self.units.values()))
        self.mark(cells_of([*stars, *board.given]), cells_of(dots))

    def mark(self, stars, dots):
        self.stars |= stars
        self.open -= dots.union(*map(around, stars))
        for cells, quota in self.units.values():
            if len(cells & self.stars) >= quota:
                self.open -= cells

    def can_fill(self, units, *, with_one_of=(), without_one_of=()):
        """Whether just these units can have their stars, with no two touching."""
        model = cp_model.CpModel()
        cells = set(with_one_of).union(without_one_of, *(self.units[unit][0] for unit in units))
        star = {cell: model.new_bool_var("") for cell in cells & self.open}
        for row, column in {near for cell in star for near in around(cell)}:
            block = itertools.product((row, row + 1), (column, column + 1))
            model.add_at_most_one(star[cell] for cell in block if cell in star)
        for members, quota in map(self.units.get, units):
            placed = len(members & self.stars)
            model.add(sum(star[cell] for cell in members & self.open) == quota - placed)
        if with_one_of or without_one_of:
            model.add_bool_or([*map(star.get, with_one_of), *(~star[c] for c in without_one_of)])
        solver = cp_model.CpSolver()
        solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
        return solver.solve(model) != cp_model.INFEASIBLE

    def units_behind(self, link):
        """The units that a link names. Where it counts a band's regions, they are all premises."""
        units = set(named_units(link["message"]))
        if link["message"]["id"] in ("band_starved", "share"):  # "No other region can give any."
            band = set().union(
                *(self.units[unit][0] for unit in units if unit[0] in ("row", "column"))
            )
            areas = (unit for unit in self.units if unit[0] in ("region", "free"))
            units |= {unit for unit in areas if self.units[unit][0] & band & self.open}
        return units


def check_what_if(board, stars, dots, step):
    """Assert that a star on each of the step's dots fails as told. Returns the number of links."""
    supposed, *consequences = step["consequences"]
    assert len(supposed["stars"]) == 1
    assert cells_of(supposed["stars"]) <= cells_of(step["dots"])
    assert not step["stars"]
    *links, end = listed = [each for each in consequences if each["link"]]
    assert [each["link"] for each in listed] == list(range(1, len(listed) + 1))
    assert end is consequences[-1]
    for cell in cells_of(step["dots"]):
        position = Position(board, stars, dots)
        assert cell in position.open
        position.mark({cell}, set())
        is_drawn = {cell} == cells_of(supposed["stars"])
        for link in consequences[:-1] if is_drawn else links:
            new_stars, new_dots = cells_of(link["stars"]), cells_of(link["dots"])
            if not link["link"]:  # What is too plain to list must be among the dots made above.
                assert not new_stars, link
                assert not new_dots & (position.open | position.stars), link
                continue
            assert new_stars or new_dots, link
            assert new_stars | new_dots <= position.open, link
            assert not position.can_fill(
                position.units_behind(link), with_one_of=new_dots, without_one_of=new_stars
            ), link
            position.mark(new_stars, new_dots)
        assert not position.can_fill(position.units_behind(end)), end
    return len(listed)
