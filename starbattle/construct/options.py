"""The generator's options, each declared once.

From here they reach the signatures and docstrings of the public functions, the command's flags,
the `Recipe` that workers receive, and the key that seeds the random stream.
"""

import functools
import inspect
import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Annotated, Any, NamedTuple, TypedDict, TypeVar, cast, get_args, get_type_hints

from .._support.arguments import number_span, one_of, parse_span, positive_number, whole_number
from ..errors import InputError
from ..techniques.catalogue import ALL_DIFFICULTIES, TECHNIQUES
from .shapes import listed_shapes

_Function = TypeVar("_Function", bound=Callable[..., Any])

SYMMETRIES = ("half-turn", "quarter-turn", "diagonal")
STYLES = ("maze", "compact")

_FAR_TOO_MANY = 10**18


class Option(NamedTuple):
    help: str
    #: Takes the option's name and a caller's value, and returns the value in its one plain form.
    check: Callable[[str, Any], Any]
    #: What the command's flag takes. None if the command has its own way to give the option.
    flag_type: type | None = str
    #: Turns the flag's value into the option's.
    parse: Callable[[Any], Any] = lambda value: value


def _choice(choices: Collection[str]) -> Callable[[str, object], str]:
    return functools.partial(one_of, choices=choices)


def _positive(name: str, value: object) -> int:
    return whole_number(name, value, 1, _FAR_TOO_MANY)


def _score(name: str, value: object) -> float:
    """Scores have one decimal, but the ends of a window may have any. It may be open above."""
    if value in (0, math.inf) and not isinstance(value, bool):
        return float(cast(float, value))
    return positive_number(name, value)


def _symmetry(name: str, value: object) -> str:
    if isinstance(value, str) and re.search(
        "mirror|left|top|horizontal|vertical|reflect", value.lower()
    ):
        raise InputError(
            "no puzzle is its own left-right or top-bottom mirror image: its stars would be too, "
            f"and in the middle they would touch or stand in one line; "
            f"choose from {', '.join(SYMMETRIES)}",
            code="impossible",
        )
    return one_of(name, value, SYMMETRIES)


def _span(check: Callable[[str, object], float]) -> Callable[[str, Any], tuple[float, float]]:
    return functools.partial(number_span, check=check)


class Design(TypedDict, total=False):
    """The options that any run of puzzles takes."""

    stars: Annotated[
        int | None,
        Option("Stars in each row, column and region.", _positive, int),
    ]
    difficulty: Annotated[
        str | None, Option(f"One of {', '.join(ALL_DIFFICULTIES)}.", _choice(ALL_DIFFICULTIES))
    ]
    technique: Annotated[str | None, Option("The hardest technique needed.", _choice(TECHNIQUES))]
    symmetry: Annotated[str | None, Option(f"Of the walls: {', '.join(SYMMETRIES)}.", _symmetry)]
    style: Annotated[
        str | None,
        Option("maze (no 2x2 block in a region) or compact (short borders).", _choice(STYLES)),
    ]
    region_size: Annotated[
        tuple[int, int] | None,
        Option("The fewest and the most cells in a region.", _span(_positive), parse=parse_span),
    ]
    score: Annotated[
        tuple[float, float] | None,
        Option("The lowest and the highest score.", _span(_score), parse=parse_span),
    ]
    hard_steps: Annotated[
        int | None,
        Option("The fewest steps that use the difficulty's own techniques.", _positive, int),
    ]


class Options(Design, total=False):
    """With those that hold the board to one size."""

    size: Annotated[int | None, Option("Cells along one side.", _positive, None)]
    shapes: Annotated[
        Iterable[Iterable[Collection[int]]] | None,
        Option("Lists of (row, column) cells, each to become one region.", listed_shapes, None),
    ]


def declared(options: type = Options) -> dict[str, tuple[Any, Option]]:
    """Each option's type and declaration, by name."""
    hints = get_type_hints(options, include_extras=True)
    return {name: (get_args(hint)[0], get_args(hint)[1]) for name, hint in hints.items()}


OPTIONS = {name: option for name, (_, option) in declared().items()}


def checked(options: Mapping[str, Any]) -> Options:
    """The options that were given, each in its plain form."""
    given = {name: value for name, value in options.items() if value is not None}
    return cast(Options, {name: OPTIONS[name].check(name, value) for name, value in given.items()})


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
    """Spell a function's `**options` out in its signature and docstring, and refuse any other."""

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
