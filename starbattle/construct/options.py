"""The generator's options, each declared once.

An option that asks for a constraint is declared in that constraint's file. From here they all
reach the command's flags, the functions that make many puzzles, the `Recipe` that workers receive,
and the key that seeds the random stream.

An editor reads source and does not run it, so `generate_puzzle` writes each option out again as a
keyword. tests/test_editor_view.py holds those keywords to the declarations here.
"""

import functools
import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Annotated, Any, TypedDict, TypeVar, cast, get_args, get_type_hints

from .._support.arguments import one_of, positive_whole_number
from ..choices import Difficulty, Style, Symmetry, Technique
from ..techniques.catalogue import ALL_DIFFICULTIES, TECHNIQUES
from .constraints.avoid_swastika import AVOID_SWASTIKA, AvoidSwastika
from .constraints.base import Constraint, Option
from .constraints.compact import Compact
from .constraints.given import GIVEN
from .constraints.hard_steps import HARD_STEPS
from .constraints.maze import Maze
from .constraints.region_size import REGION_SIZE
from .constraints.score import SCORE
from .constraints.shapes import SHAPES
from .constraints.symmetry import SYMMETRY, refuse_mirror
from .constraints.voids import VOIDS
from .layouts.base import Layout
from .layouts.flooded import Flooded
from .layouts.islands import Islands
from .layouts.shapeless import SHAPELESS, Shapeless

_Function = TypeVar("_Function", bound=Callable[..., Any])

#: The styles that are constraints on a flooded board. Islands are a layout of their own.
_FLOODED_STYLES: dict[str, type[Constraint]] = {"maze": Maze, "compact": Compact}
STYLES = (*_FLOODED_STYLES, "islands")


def _choice(choices: Collection[str]) -> Callable[[str, object], str]:
    return functools.partial(one_of, choices=choices)


STARS = Option("Stars in each row, column and region.", positive_whole_number, flag_type=int)
SIZE = Option("Cells along one side.", positive_whole_number, flag_type=None)
DIFFICULTY = Option(f"One of {', '.join(ALL_DIFFICULTIES)}.", _choice(ALL_DIFFICULTIES))
TECHNIQUE = Option("The hardest technique needed.", _choice(TECHNIQUES))
STYLE = Option(
    "maze (no 2x2 block in a region), compact (short borders) or islands (figures in a sea).",
    _choice(STYLES),
    lambda name: _FLOODED_STYLES[name](name) if name in _FLOODED_STYLES else None,
)


class Design(TypedDict, total=False):
    """The options that any run of puzzles takes. Constraints are consulted in this order."""

    stars: Annotated[int | None, STARS]
    difficulty: Annotated[Difficulty | None, DIFFICULTY]
    technique: Annotated[Technique | None, TECHNIQUE]
    shapeless: Annotated[bool | None, SHAPELESS]
    given: Annotated[int | None, GIVEN]
    voids: Annotated[int | Iterable[Collection[int]] | None, VOIDS]
    symmetry: Annotated[Symmetry | None, SYMMETRY]
    style: Annotated[Style | None, STYLE]
    region_size: Annotated[tuple[int, int] | None, REGION_SIZE]
    score: Annotated[tuple[float, float] | None, SCORE]
    hard_steps: Annotated[int | None, HARD_STEPS]
    avoid_swastika: Annotated[bool | None, AVOID_SWASTIKA]


class Options(Design, total=False):
    """The options of `Design`, and the two that fix the board's size."""

    size: Annotated[int | None, SIZE]
    shapes: Annotated[Iterable[Iterable[Collection[int]]] | None, SHAPES]


def declared(options: type = Options) -> dict[str, tuple[Any, Option]]:
    """Each option's type and declaration, by name."""
    hints = get_type_hints(options, include_extras=True)
    return {name: (get_args(hint)[0], get_args(hint)[1]) for name, hint in hints.items()}


OPTIONS = {name: option for name, (_, option) in declared().items()}


def checked(options: Mapping[str, Any]) -> Options:
    """The options that were given, each in its plain form."""
    refuse_mirror(options.get("symmetry"), has_given_stars=options.get("given") is not None)
    plain = {name: OPTIONS[name].check(name, v) for name, v in options.items() if v is not None}
    return cast(Options, {name: value for name, value in plain.items() if value is not None})


def layout_of(options: Mapping[str, object]) -> type[Layout]:
    """The layout that some checked options ask for."""
    if options.get("shapeless"):
        return Shapeless
    return Islands if options.get("style") == "islands" else Flooded


def constraints_of(options: Mapping[str, object]) -> list[Constraint]:
    """New objects for the constraints that some checked options ask for."""
    found = [
        constraint
        for name, option in OPTIONS.items()
        if option.constraint and options.get(name)
        if (constraint := option.constraint(options[name]))
    ]
    if (avoid_swastika := options.get("avoid_swastika")) is not False:
        found.append(AvoidSwastika(avoid_swastika))
    return found


def with_keywords(
    function: Callable[..., Any], annotations: Mapping[str, Any]
) -> inspect.Signature:
    """A function's signature with named keywords, None by default, in place of its `**options`."""
    signature, keyword = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
    own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
    added = [
        inspect.Parameter(name, keyword, default=None, annotation=hint)
        for name, hint in annotations.items()
    ]
    return signature.replace(parameters=sorted([*added, *own], key=lambda each: each.kind))


def takes(options: type) -> Callable[[_Function], _Function]:
    """For a function that passes `**options` on to the generator: refuse any unknown keyword.

    The options are also added to the signature and the docstring that `help` shows. An editor does
    not see that addition, so the function's own docstring should point to `generate_puzzle`.
    """

    def decorate(function: _Function) -> _Function:
        table = declared(options)
        signature = with_keywords(function, {name: hint for name, (hint, _) in table.items()})

        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            for name in kwargs.keys() - signature.parameters.keys():
                raise TypeError(
                    f"{function.__name__}() got an unexpected keyword argument {name!r}"
                )
            return function(*args, **kwargs)

        lines = "".join(f"    {name}: {option.help}\n" for name, (_, option) in table.items())
        call.__doc__ = inspect.cleandoc(function.__doc__ or "").replace(
            "Args:\n", f"Args:\n{lines}"
        )
        vars(call)["__signature__"] = signature
        return cast(_Function, call)

    return decorate
