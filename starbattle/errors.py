"""The exceptions that starbattle raises."""


class StarBattleError(Exception):
    """The base of every error that starbattle raises. Its one argument is the message.

    >>> try:
    ...     sb.loads("")
    ... except sb.StarBattleError as error:
    ...     print(type(error).__name__)
    InputError
    """


class InputError(StarBattleError, ValueError):
    """A board, file or option is wrong. The message names the cause and the cure.

    >>> sb.Board([])
    Traceback (most recent call last):
    starbattle.errors.InputError: the board has no rows
    """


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
