"""Puts the commands together as one program, and starts it."""

import atexit
import gc
import io
import logging
import sys
from typing import Annotated

import typer

from .. import __version__
from ..puzzle import GENERATOR_VERSION
from ..warming import take_over_numba
from .commands import (
    analyse,
    book,
    check,
    convert,
    edit,
    generate,
    hint,
    kit,
    newspaper,
    play,
    rate,
    render,
    repair,
    replace,
    site,
    solve,
    warm,
)
from .console import reporting_errors
from .file_lists import TakesFileLists

_ALLOCATIONS_PER_COLLECTION = 100_000

app = typer.Typer(
    help="Make, prove, rate, explain, print and play Star Battle puzzles.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(cls=TakesFileLists)(reporting_errors(generate.generate))
app.command(cls=TakesFileLists)(reporting_errors(replace.replace))
app.command(cls=check.CheckCommand)(reporting_errors(check.check))
app.command()(reporting_errors(rate.rate))
app.command()(reporting_errors(solve.solve))
app.command()(reporting_errors(hint.hint))
app.command()(reporting_errors(analyse.analyse))
app.command()(reporting_errors(edit.edit))
app.command()(reporting_errors(convert.convert))
app.command()(reporting_errors(render.render))
app.command()(reporting_errors(book.book))
app.command()(reporting_errors(newspaper.newspaper))
app.command()(reporting_errors(play.play))
app.command()(reporting_errors(site.site))
app.command()(reporting_errors(kit.kit))
app.command()(reporting_errors(repair.repair))
app.command()(reporting_errors(warm.warm))


def _show_version(asked: bool) -> None:
    if asked:
        print(f"starbattle {__version__} (generator {GENERATOR_VERSION})")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def run_command(arguments: list[str]) -> None:
    """Run one command line, with the library's warnings as notices. It raises SystemExit."""
    logger, notices = logging.getLogger("starbattle"), logging.StreamHandler()
    notices.setFormatter(logging.Formatter("starbattle: %(message)s"))
    logger.addHandler(notices)
    logger.propagate = False
    try:
        app(arguments, prog_name="starbattle")
    finally:
        logger.removeHandler(notices)
        logger.propagate = True


def main() -> None:
    # Garbage collection, while the libraries load and again at exit, would take a tenth of a
    # short run. So it is made rare, and skipped at exit.
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    atexit.register(gc.freeze)
    take_over_numba()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", newline="\n")
    run_command(sys.argv[1:])
