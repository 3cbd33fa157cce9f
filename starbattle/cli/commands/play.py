"""`starbattle play`: writes the browser game, and opens it."""

import functools
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from ..._support.seeds import checked_seed, derived_seed
from ...board.symmetry import fingerprint
from ...errors import InputError
from ...exclusions import Fingerprints
from ...formats import dumps, load_pack
from ...language import catalogue_of
from ...output.destination import Destination
from ...output.kinds import BOARDS, PAGE
from ...pack.plan import usual_workers
from ...pack.stream import stream_pack
from ...parallel.workers import WorkerSettings
from ...play import MAX_PUZZLES
from ...play.fresh import fresh_plan, games_folder, in_turns
from ...play.page import game_html
from ...puzzle import Puzzle
from ...techniques.catalogue import DIFFICULTIES
from ..console import notice, with_progress
from ..inputs import INPUT_HELP, Boards, From, LanguageName, SeedText, Stars, Workers
from ..outputs import Force


def play(
    source: Annotated[str | None, typer.Argument(metavar="[INPUT]", help=INPUT_HELP)] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Only write the game to this HTML file.")
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="New puzzles, in place of the game in progress.")
    ] = False,
    count: Annotated[int | None, typer.Option(help="Fresh puzzles for each level (50).")] = None,
    seed: SeedText = None,
    title: Annotated[str, typer.Option(help="The page's title.")] = "Star Battle",
    language: LanguageName = "en",
    workers: Workers = None,
    stars: Stars = None,
    format: From = None,
    force: Force = False,
) -> None:
    """Play in the browser: the game in progress, or the puzzles of INPUT."""
    if source is not None and (count is not None or seed is not None or fresh):
        raise InputError(
            "--count, --seed and --fresh are for new puzzles: drop them, or drop INPUT",
            code="conflicting_options",
        )
    words = catalogue_of(language)
    boards = None if source is None else Boards(source, stars, format)
    is_the_usual_game = source is None and seed is None and output is None
    destination = functools.partial(
        Destination, kind=PAGE, force=force, inputs=[boards and boards.file, language]
    )
    # Making the Destination refuses a file that may not be replaced, before any puzzle is made.
    path = games_folder() / "game.html" if is_the_usual_game else output
    file = destination(path) if path else None
    if boards is not None:
        puzzles = boards.all_proved(MAX_PUZZLES, "game", workers)
        page = game_html(puzzles, title, language=words)
    else:
        puzzles = (
            _kept_puzzles(count, fresh, workers)
            if is_the_usual_game
            else _new_puzzles(count, seed, workers)
        )
        page = game_html(puzzles, title, by_level=True, language=words)
    if file is None:
        name = f"game-{derived_seed(*map(fingerprint, puzzles)):x}.html"
        file = destination(games_folder() / name)
    file.write(page.encode())
    if output is None:
        opened = webbrowser.open(file.path.as_uri())
        notice(f"opened {file.path}" if opened else f"found no browser: open {file.path} in one")


def _new_puzzles(count: int | None, seed: str | None, workers: int | None) -> list[Puzzle]:
    plan = fresh_plan(count, checked_seed(seed))
    settings = WorkerSettings(usual_workers(plan) if workers is None else workers, None, None)
    return in_turns(plan, with_progress(stream_pack(plan, Fingerprints(), 0, settings), plan.count))


def _kept_puzzles(count: int | None, fresh: bool, workers: int | None) -> list[Puzzle]:
    """The puzzles of the game in progress, or else new ones, which are stored for next time."""
    path = games_folder() / "game.jsonl"
    if path.exists() and not fresh:
        try:
            kept = list(load_pack(path))
        except InputError as error:
            raise InputError(
                f"{error.command_message}; pass --fresh to start again", code=error.code
            ) from None
        if count is not None and count * len(DIFFICULTIES) != len(kept):
            raise InputError(
                f"--count {count} would replace the game in progress: add --fresh to replace it, "
                "-o FILE to write another game, or drop --count to go back to it",
                code="file_exists",
            )
        notice("back to the game in progress; --fresh brings new puzzles")
        return kept
    file = Destination(path, BOARDS, force=fresh, cure="pass --fresh to replace it")
    puzzles = _new_puzzles(count, None, workers)
    file.write(dumps(puzzles, "jsonl").encode())
    return puzzles
