"""What the commands print, and how they end."""

import functools
import os
import sys
from collections.abc import Callable, Generator, Iterable
from typing import ParamSpec, TypeVar

import typer

from ..errors import InputError, MissingExtraError, StarBattleError
from ..render.colours import INK
from ..render.terminal import ASCII, UNICODE, Drawing

_Arguments = ParamSpec("_Arguments")
_Item = TypeVar("_Item")

NEGATIVE, BAD_INPUT, INTERRUPTED = 1, 2, 130


def notice(text: object) -> None:
    print(f"starbattle: {text}", file=sys.stderr)


def reporting_errors(command: Callable[_Arguments, int]) -> Callable[_Arguments, None]:
    """Turn a command's result, or its error, into a message and an exit status."""

    @functools.wraps(command)
    def run(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> None:
        try:
            status = command(*args, **kwargs)
            sys.stdout.flush()
        except StarBattleError as error:
            notice(error)
            status = BAD_INPUT if isinstance(error, InputError | MissingExtraError) else NEGATIVE
        except KeyboardInterrupt:
            status = INTERRUPTED
        except OSError as error:
            # Python would complain again when it flushes standard output on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            status = 0 if isinstance(error, BrokenPipeError) else BAD_INPUT
            if status:
                notice(error)
        raise typer.Exit(status)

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
