"""The generator's options, each declared once.

From here they reach the signatures and docstrings of the public functions, the command's flags,
the `Recipe` that workers receive, and the key that seeds the random stream.
"""

import functools
import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Annotated, Any, NamedTuple, TypedDict, TypeVar, cast, get_args, get_type_hints

from .._support.arguments import one_of, whole_number
from ..techniques.catalogue import DIFFICULTIES, TECHNIQUES
from .shapes import listed_shapes

_Function = TypeVar("_Function", bound=Callable[..., Any])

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


class Design(TypedDict, total=False):
    """The options that any run of puzzles takes."""

    stars: Annotated[
        int | None,
        Option("Stars in each row, column and region.", _positive, int),
    ]
    difficulty: Annotated[
        str | None, Option(f"One of {', '.join(DIFFICULTIES)}.", _choice(DIFFICULTIES))
    ]
    technique: Annotated[str | None, Option("The hardest technique needed.", _choice(TECHNIQUES))]


class Options(Design, total=False):
    """With those that hold the board to one size."""

    size: Annotated[int | None, Option("Cells along one side.", _positive, int)]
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
