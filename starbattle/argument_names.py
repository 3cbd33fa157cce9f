"""Lets an error's message name an argument in the way that its reader would type it.

A Python caller should read "pass resume=True", and a user of the command "pass --resume". The code
that raises cannot know who will read: it may run in a worker, or build its advice at import. So it
puts both spellings in the message, between marks:

    raise InputError(f"the file exists: pass {argument('resume', True)}")

`StarBattleError` removes the marks. Its `str()` has Python's spelling, and its `command_message`
has the flag. Marked text is only for errors: do not print it or log it.
"""

import re

# Unicode sets these code points aside for a program's own use, so real text does not hold them.
_START, _BETWEEN, _END = "\ufdd0", "\ufdd1", "\ufdd2"
_BOTH_SPELLINGS = re.compile(f"{_START}(.*?){_BETWEEN}(.*?){_END}", re.DOTALL)


def either(*, python: str, command: str) -> str:
    """A piece of a message that reads one way in Python and another way on the command line."""
    return f"{_START}{python}{_BETWEEN}{command}{_END}"


def argument(name: str, value: bool | None = None) -> str:
    """An argument's name for a message, with the value to give it if it is a switch.

    | Call                                | Python               | Command             |
    | `argument("hard_steps")`            | hard_steps           | --hard-steps        |
    | `argument("force", True)`           | force=True           | --force             |
    | `argument("avoid_swastika", False)` | avoid_swastika=False | --no-avoid-swastika |
    """
    prefix = "--no-" if value is False else "--"
    return either(
        python=name if value is None else f"{name}={value}", command=prefix + name.replace("_", "-")
    )


def for_python(message: str) -> str:
    return _BOTH_SPELLINGS.sub(r"\1", message)


def for_command(message: str) -> str:
    return _BOTH_SPELLINGS.sub(r"\2", message)
