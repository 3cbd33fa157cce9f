"""The commands that write for browsers: play and kit."""

import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from .._support.files import cannot_write, write_whole
from .._support.seeds import checked_seed, derived_seed
from ..board.symmetry import fingerprint
from ..errors import InputError
from ..formats import dumps, load_pack
from ..language import LANGUAGES, catalogue_of
from ..pack.plan import Fingerprints, usual_workers
from ..pack.stream import stream_pack
from ..pack.workers import WorkerSettings
from ..play import MAX_PUZZLES
from ..play.fresh import fresh_plan, games_folder, in_turns
from ..play.kit import KIT_OPENING, kit_files
from ..play.page import game_html
from ..puzzle import Puzzle
from .console import notice, with_progress
from .inputs import INPUT_HELP, Boards, From, LanguageName, SeedText, Stars, Workers
from .outputs import Force, check_kind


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
    if boards is not None:
        boards.protect_from(output)
    check_kind(output, "html", force)
    is_the_usual_game = source is None and seed is None and output is None
    if boards is not None:
        entries, puzzles = boards.all_proved(MAX_PUZZLES, "game", workers)
        page = game_html(puzzles, title, [entry.label for entry in entries], language=words)
    else:
        puzzles = (
            _kept_puzzles(count, fresh, workers)
            if is_the_usual_game
            else _new_puzzles(count, seed, workers)
        )
        page = game_html(puzzles, title, by_level=True, language=words)
    name = "game" if is_the_usual_game else f"game-{derived_seed(*map(fingerprint, puzzles)):x}"
    path = output or games_folder() / f"{name}.html"
    write_whole(path, page.encode())
    if output is None:
        opened = webbrowser.open(path.as_uri())
        notice(f"opened {path}" if opened else f"found no browser: open {path} in one")


def kit(
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")],
    language: Annotated[
        list[str] | None,
        typer.Option(help=f"Only this one of {', '.join(LANGUAGES)}, or a catalogue; repeatable."),
    ] = None,
    force: Force = False,
) -> None:
    """Write a JavaScript module that gives hints in your own app."""
    files, package = kit_files(list(map(catalogue_of, language or LANGUAGES))), "package.json"
    try:
        output.mkdir(parents=True, exist_ok=True)
        existing = (output / package).read_bytes() if (output / package).exists() else None
    except OSError as error:
        raise cannot_write(output, error) from None
    if existing and not force and not existing.startswith(KIT_OPENING):
        raise InputError(
            f"{output / package} is another package's: give the kit a folder of its own, "
            "or pass --force",
            code="file_exists",
        )
    for name, text in files.items():
        write_whole(output / name, text.encode())


def _new_puzzles(count: int | None, seed: str | None, workers: int | None) -> list[Puzzle]:
    plan = fresh_plan(count, checked_seed(seed), designed=seed is None)
    settings = WorkerSettings(usual_workers(plan) if workers is None else workers, None, None)
    return in_turns(plan, with_progress(stream_pack(plan, Fingerprints(), 0, settings), plan.count))


def _kept_puzzles(count: int | None, fresh: bool, workers: int | None) -> list[Puzzle]:
    path = games_folder() / "game.jsonl"
    if path.exists() and count is None and not fresh:
        notice("back to the game in progress; --fresh brings new puzzles")
        try:
            return list(load_pack(path))
        except InputError as error:
            raise InputError(f"{error}; pass --fresh to start again", code=error.code) from None
    puzzles = _new_puzzles(count, None, workers)
    write_whole(path, dumps(puzzles, "jsonl").encode())
    return puzzles
