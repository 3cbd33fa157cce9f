"""A flag for each of the generator's options."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar, cast

import typer

from ..construct.options import OPTIONS, Options, with_keywords

_Command = TypeVar("_Command", bound=Callable[..., Any])

_FLAGGED = {name: option for name, option in OPTIONS.items() if option.flag_type is not None}


def _spelling(name: str) -> str:
    flag = name.replace("_", "-")
    return f"--{flag}/--no-{flag}" if name == "avoid_swastika" else f"--{flag}"


def with_option_flags(command: _Command) -> _Command:
    """Show Typer a flag for each option, in place of the command's `**flags`."""
    annotations = {
        name: Annotated[option.flag_type, typer.Option(_spelling(name), help=option.help)]
        for name, option in _FLAGGED.items()
    }
    vars(command)["__signature__"] = with_keywords(command, annotations)
    return command


def parsed_options(flags: Mapping[str, Any]) -> Options:
    given = {name: value for name, value in flags.items() if value is not None}
    return cast(Options, {name: _FLAGGED[name].parse(value) for name, value in given.items()})
