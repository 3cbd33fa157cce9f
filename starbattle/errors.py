"""The exceptions that starbattle raises."""

from collections.abc import Callable
from typing import Literal, Self, TypeAlias

from .argument_names import for_command, for_python

#: What an `InputError` is about. Apps depend on these: add to them, and never rename one.
ErrorCode: TypeAlias = Literal[
    "bad_argument",
    "bad_cell",
    "bad_record",
    "cannot_hold",
    "cannot_print",
    "cannot_read",
    "cannot_resume",
    "cannot_write",
    "conflicting_options",
    "damaged",
    "file_exists",
    "impossible",
    "newer_version",
    "no_puzzle",
    "no_solution",
    "not_square",
    "region_count",
    "several_boards",
    "several_solutions",
    "star_count",
    "too_large",
    "unclear_picture",
    "unsupported",
]


def impossible_if(is_certain: object) -> ErrorCode:
    """The error code "impossible" if no puzzle can meet the request, or else "unsupported"."""
    return "impossible" if is_certain else "unsupported"


class StarBattleError(Exception):
    """The base of every error that starbattle raises. Its one argument is the message.

    >>> try:
    ...     sb.loads("")
    ... except sb.StarBattleError as error:
    ...     print(type(error).__name__)
    InputError
    """

    def __init__(self, *args: object) -> None:
        super().__init__(*(for_python(each) if isinstance(each, str) else each for each in args))
        #: The message with both spellings of each argument that it names: see `argument_names`.
        self._marked = args[0] if len(args) == 1 and isinstance(args[0], str) else str(self)

    @property
    def command_message(self) -> str:
        """The message for a user of the command: it names flags in place of Python's arguments."""
        return for_command(self._marked)

    def reworded(self, change: Callable[[str], str]) -> Self:
        """This error, with its message changed."""
        StarBattleError.__init__(self, change(self._marked))
        return self


class InputError(StarBattleError, ValueError):
    """A board, file or option is wrong. The message names the cause and the cure.

    Attributes:
        code: A short name for the kind of fault, which is the same in every release.
        line: The line of the text that it is on, from 1; or None.

    >>> try:
    ...     sb.loads("# Sunday\\n4x1.AABB")
    ... except sb.InputError as error:
    ...     print(error.code, error.line)
    damaged 2
    """

    def __init__(
        self, *args: object, code: ErrorCode = "bad_argument", line: int | None = None
    ) -> None:
        super().__init__(*args)
        self.code, self.line = code, line

    def at(self, place: str, line: int | None = None) -> "InputError":
        """The same error, with its place in front of its message."""
        return InputError(f"{place}: {self._marked}", code=self.code, line=line or self.line)

    def on_line(self, line: int) -> "InputError":
        return InputError(self._marked, code=self.code, line=line)


class BudgetError(StarBattleError):
    """A search spent its step budget, or a board ran out of distinct puzzles.

    >>> try:
    ...     list(sb.generate_pack(999, size=4, difficulty="easy"))
    ... except sb.BudgetError as error:
    ...     print(type(error).__name__)
    BudgetError
    """


class TimeLimitError(BudgetError, TimeoutError):
    """The caller's time limit passed before the work was done.

    >>> try:
    ...     sb.generate_puzzle(size=25, time_limit=0.0001)
    ... except sb.TimeLimitError as error:
    ...     print(type(error).__name__)
    TimeLimitError
    """


class WorkerError(StarBattleError):
    """A worker died, could not be reached, or runs another generator version.

    >>> from concurrent.futures import ThreadPoolExecutor
    >>> (closed := ThreadPoolExecutor()).shutdown()
    >>> try:
    ...     list(sb.generate_pack(2, executor=closed))
    ... except sb.WorkerError as error:
    ...     print(type(error).__name__)
    WorkerError
    """


class DisagreementError(StarBattleError):
    """CP-SAT and the ladder disagree about a board. This is a bug: please report the message.

    >>> issubclass(sb.DisagreementError, sb.StarBattleError)
    True
    """


class MissingExtraError(StarBattleError, ImportError):
    """An optional feature needs a package that is not installed. The message names the extra.

    >>> issubclass(sb.MissingExtraError, ImportError)
    True
    """
