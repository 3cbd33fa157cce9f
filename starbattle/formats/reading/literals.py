"""The data in a program's text, as lists and dicts. It only matches brackets, and runs nothing.

One lenient grammar serves Python, JavaScript, TypeScript, Go, MiniZinc and Essence.
"""

import contextlib
import re
from dataclasses import dataclass, field
from typing import Any

from ...errors import InputError

MAX_NESTING = 40

# What begins a comment in one language is an operator in another. The first style that leaves the
# brackets matched is taken.
_C_COMMENT = r"//.*|/\*(?s:.*?)(?:\*/|\Z)"
_COMMENTS = (rf"{_C_COMMENT}|(?:\#|%|\$\s).*", r"\#.*", _C_COMMENT)
# "pattern" is a JavaScript regular expression. Like a comment or a comparison, it is matched only
# so that the brackets and signs inside it are passed over.
_TOKEN = r"""(?P<comment>COMMENT|"{3}|'{3})
    |(?P<pattern>(?:(?<=[(=,])|(?<=[(=,]\ ))/(?:[^/\\\n]|\\.){1,200}+/)
    |"(?P<string>(?:[^"\\\n]|\\.)*+)"?|'(?P<quoted>[^'\n]*+)'?
    |(?P<comparison>[=!<>]=+|=>)|(?P<sign>[:=]|\bbe\b)
    |(?P<word>-?\w[\w.]*+)|(?P<opening>[\[({])|(?P<closing>[\])}])|(?P<bar>\|)"""
_NOTHING = {"None", "null", "undefined"}
# Functions that only wrap an array, as in np.array([...]). Their names are passed over.
_PREFIXES = {"array", "np.array", "numpy.array", "array2d", "Object.freeze"}


@dataclass
class _Bracket:
    """What has been read inside one pair of brackets."""

    #: Each value with its name, which is empty if it has none.
    items: list[tuple[str, Any]] = field(default_factory=list)
    #: MiniZinc ends each row of a table with a bar.
    rows: list[list[Any]] = field(default_factory=list)
    #: The name for the next value.
    key: str = ""
    #: The latest name that was used. If there is one, the bracket becomes a dict.
    last_key: str = ""

    def add(self, value: Any) -> None:
        self.items.append((self.key, value))
        self.key, self.last_key = "", self.key or self.last_key

    def assign(self) -> None:
        """After ":" or "=", make the word before the sign the name of the next value.

        In `name: type = value`, the word before "=" already has a name, which the value then takes.
        """
        key, value = self.items[-1] if self.items else ("", None)
        self.key = self.items.pop()[1] if not key and isinstance(value, str) else self.last_key

    def end_row(self) -> None:
        if self.items and not self.last_key:
            self.rows.append([value for _, value in self.items])
            self.items = []

    def value(self) -> Any:
        if self.last_key:
            # A program may use a name twice, so a NUL and a serial number keep each key distinct.
            return {f"{key}\0{place}": value for place, (key, value) in enumerate(self.items)}
        if self.rows:
            self.end_row()
        return self.rows or [value for _, value in self.items]


def plain_key(key: str) -> str:
    """A key without the serial number that `parse_literals` adds to it."""
    return key.partition("\0")[0]


def parse_literals(text: str) -> Any:
    for comment in _COMMENTS[:-1]:
        with contextlib.suppress(InputError):
            return _parsed(text, comment)
    return _parsed(text, _COMMENTS[-1])


def _parsed(text: str, comment: str) -> Any:
    stack = [_Bracket()]
    for token in re.finditer(_TOKEN.replace("COMMENT", comment), text, re.VERBOSE):
        inner = stack[-1]
        match token.lastgroup:
            case "string" | "quoted" as kind:
                inner.add(token[kind].replace("\\n", "\n"))
            case "word" if token[0] not in _PREFIXES:
                inner.add(None if token[0] in _NOTHING else token[0])
            case "sign":
                inner.assign()
            case "bar":
                inner.end_row()
            case "opening":
                stack.append(_Bracket())
            case "closing" if len(stack) > 1:
                stack.pop()
                stack[-1].add(inner.value())
        if len(stack) > MAX_NESTING:
            raise InputError(
                f"brackets are nested over {MAX_NESTING} deep: flatten them", code="too_large"
            )
    if len(stack) > 1:
        raise InputError(
            "a bracket is never closed: the text is cut off, so copy it in full", code="damaged"
        )
    return stack[0].value()
