"""The public surface as plain data: names, arguments, attributes and flags."""

import inspect

import typer.main

import starbattle as sb
from starbattle import strategies, tasks
from starbattle.cli import app


def _arguments(function):
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def _described(thing):
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return {"members": [base.__name__ for base in thing.__mro__]}
    if inspect.isclass(thing):
        members = [name for name in vars(thing) if not name.startswith("_")]
        return {"arguments": _arguments(thing), "members": members}
    return {"arguments": _arguments(thing)} if callable(thing) else {}


def python_surface():
    return {
        f"{module.__name__}.{name}": _described(getattr(module, name))
        for module in (sb, strategies, tasks)
        for name in module.__all__
    }


def command_surface():
    return {
        name: {
            flag: {"default": repr(option.default), "required": option.required}
            for option in command.params
            for flag in option.opts
        }
        for name, command in typer.main.get_command(app).commands.items()
    }
