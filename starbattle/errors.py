"""The exceptions that starbattle raises."""


class StarBattleError(Exception):
    """The base of every error that starbattle raises."""


class InputError(StarBattleError, ValueError):
    """A board, file or option is wrong. The message names the cause and the cure."""


class BudgetError(StarBattleError):
    """A search spent its step budget, or a board ran out of distinct puzzles."""


class TimeLimitError(BudgetError, TimeoutError):
    """The caller's time limit passed before the work was done."""


class WorkerError(StarBattleError):
    """A worker died, could not be reached, or runs another generator version."""


class DisagreementError(StarBattleError):
    """CP-SAT and the ladder disagree about a board. This is a bug: please report the message."""


class MissingExtraError(StarBattleError, ImportError):
    """An optional feature needs a package that is not installed."""
