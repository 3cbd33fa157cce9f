"""Lets an error's message name an argument in the way that its reader would type it.

A Python caller should read "pass resume=True", and a user of the command "pass --resume". The code
that raises cannot know which of them will read its message: it may run in a worker process, or the
message may be a constant. So `argument` puts both spellings in the message, between three special
characters that serve as markers:

    raise InputError(f"the file exists: pass {argument('resume', True)}")

`StarBattleError` removes the markers. Its `str()` has Python's spelling, and its `command_message`
has the flag. Nothing else removes them, so do not print or log text that holds them.
"""

import re

# Unicode sets these code points aside for a program's own use, so real text does not hold them.
_START, _BETWEEN, _END = "\ufdd0", "\ufdd1", "\ufdd2"
_BOTH_SPELLINGS = re.compile(f"{_START}(.*?){_BETWEEN}(.*?){_END}", re.DOTALL)


def either(*, python: str, command: str) -> str:
    """A piece of a message that reads one way in Python and another way on the command line."""
    return f"{_START}{python}{_BETWEEN}{command}{_END}"


def argument(name: str, value: bool | None = None) -> str:
    """An argument's name for a message, and for a True or False argument, the value to pass.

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
    """The message as a Python caller should read it, with no markers."""
    return _BOTH_SPELLINGS.sub(r"\1", message)


def for_command(message: str) -> str:
    """The message as a user of the command should read it, with no markers."""
    return _BOTH_SPELLINGS.sub(r"\2", message)
