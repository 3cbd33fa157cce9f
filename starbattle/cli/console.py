"""What the commands print, and how they end."""

import errno
import functools
import os
import sys
from collections.abc import Callable, Generator, Iterable
from typing import ParamSpec, TypeVar

import typer

from .._support.words import printable
from ..board.colours import INK
from ..errors import InputError, MissingExtraError, StarBattleError
from ..render.terminal import ASCII, UNICODE, Drawing

_Arguments = ParamSpec("_Arguments")
_Item = TypeVar("_Item")

NEGATIVE, BAD_INPUT, INTERRUPTED = 1, 2, 130


_status = 0


def notice(text: object) -> None:
    print(f"starbattle: {printable(text)}", file=sys.stderr)


def note_status(status: int) -> None:
    """The command will exit with the worst status noted, however it ends."""
    global _status
    _status = max(_status, status)


def has_failed() -> bool:
    return _status != 0


def fail(message: object, status: int = BAD_INPUT) -> None:
    note_status(status)
    notice(message)


def report_error(error: StarBattleError, place: str | None = None) -> None:
    status = BAD_INPUT if isinstance(error, InputError | MissingExtraError) else NEGATIVE
    fail(f"{place}: {error.command_message}" if place else error.command_message, status)


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (
        sys.platform == "win32" and error.errno == errno.EINVAL
    )


def discard_output() -> None:
    """Python would complain again when it flushes standard output on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def reporting_errors(command: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    """Turn a command's errors into messages, and end with its exit status."""

    @functools.wraps(command)
    def run(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> None:
        global _status
        _status = 0
        try:
            try:
                command(*args, **kwargs)
            except StarBattleError as error:
                report_error(error)
            except MemoryError:
                fail("memory ran out: close other programs, or use fewer workers", NEGATIVE)
            sys.stdout.flush()
        except KeyboardInterrupt:
            note_status(INTERRUPTED)
        except OSError as error:
            discard_output()
            if not is_closed_pipe(error):
                fail(error)
        raise typer.Exit(_status)

    return run


def _takes_unicode() -> bool:
    try:
        "".join(UNICODE).encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True


def show(drawing: Drawing) -> None:
    """Print a board, in colour where the terminal has enough colours and they are wanted."""
    rows = list(drawing.rows(UNICODE if _takes_unicode() else ASCII))
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        from rich.console import Console
        from rich.text import Text

        console = Console()
        if console.color_system in ("256", "truecolor"):
            for row in rows:
                styled = ((text, f"{INK} on {fill}" if fill else "") for text, fill in row)
                console.print(Text.assemble(*styled), soft_wrap=True)
            return
    print("\n".join("".join(piece.text for piece in row) for row in rows))


def with_progress(
    items: Iterable[_Item], total: int, done: int = 0
) -> Generator[_Item, None, None]:
    """Show a bar with the rate and the time left, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("{task.fields[rate]:.1f} puzzles/s,"),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
    )
    with progress.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task("", total=total, completed=done, rate=0.0)
        for count, item in enumerate(items, 1):
            yield item
            bar.update(task, advance=1, rate=count / max(bar.tasks[0].elapsed or 0, 1e-3))
