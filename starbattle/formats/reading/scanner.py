"""Finds the puzzles in a text, telling each one's format from its content."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from ...board.grid import MAX_SIZE
from ...errors import InputError
from .. import grid, json_text, pzpr, sbn
from ..line import LINE_START, read_line, read_task
from .found import Found
from .text import Line, LineError, Lines
from .tokens import unwrapped

Result: TypeAlias = tuple[int, Found | InputError]

_ONE_LINE_READERS: dict[str, Callable[[str], Found]] = {
    "line": read_line,
    "sbn": sbn.read_sbn,
    "url": pzpr.read_url,
    "task": read_task,
}
_GRID_FORMATS = ("grid", "janko", "csv", "tsv")
_JSON_FORMATS = ("jsonl", "json")
READ_FORMATS = (*_ONE_LINE_READERS, *_JSON_FORMATS, "pzprv3", *_GRID_FORMATS)

_TASK_START = re.compile(rf"[0-9]+\s*\*\s*[0-9]+(?:,|$)|(?:[0-9]+, ?){{{MAX_SIZE + 1}}}")
_SMALL_TASK = re.compile(r"(?:[0-4], ?){15}[0-4]|(?:[0-5], ?){24}[0-5]")
_NUMBER_CELLS = re.compile(r'[0-9*,;"\t ]+')
_PICTURE_START = ("\u250f\u2501", "+---+")
_MANY_CELLS = re.compile(r"(?:[,;\t][0-9]{1,2}){8}")
_MOST_HELD = 4 * MAX_SIZE
_MANGLED_PUZZLE = re.compile(r"[\w@]{20}|^[0-9]+x[0-9]\w{9}", re.ASCII)


def _bare(text: str) -> str:
    """A one-line puzzle without its comment, or what a spreadsheet has added."""
    text = unwrapped(text.partition("#")[0])
    if _NUMBER_CELLS.fullmatch(text):
        return re.sub(r"[;\t]", ",", text.replace('"', ""))
    return text.partition("\t")[0]


def one_line_format(text: str) -> str | None:
    bare = _bare(text)
    if LINE_START.match(bare):
        return "line"
    if sbn.SBN_START.match(bare):
        return "sbn"
    if pzpr.URL_START.match(bare):
        return "url"
    return "task" if _TASK_START.match(bare) else None


def _is_prose(text: str) -> bool:
    """Whether a line could be a title or a footer, and not what is left of a puzzle."""
    has_word = re.search(r"[^\W\d_]{2}|[^\x00-\x7f]|^[^\d]*$", text)
    return bool(has_word) and not _MANGLED_PUZZLE.search(text) and not _MANY_CELLS.search(text)


def _attempt(number: int, read: Callable[..., Found], *arguments: Any) -> Result:
    try:
        return number, read(*arguments)
    except InputError as error:
        return (error.number if isinstance(error, LineError) else number), error


def _read_one_line(text: str, name: str) -> Found:
    # "#" is a star in a pzprv3 text, and begins a comment anywhere else.
    bare = unwrapped(text) if "pzprv3" in text.partition("#")[0] else _bare(text)
    return _ONE_LINE_READERS[name](bare)


class Scanner:
    """Yields each puzzle, or the fault that spoils it, with its line number."""

    def __init__(self, lines: Lines, forced: str | None) -> None:
        self._lines, self._forced = lines, forced
        #: Lines that are no puzzle in themselves: a title, a header, or a faulty grid.
        self._held: list[Line] = []
        self._after_list_item = False

    def __iter__(self) -> Iterator[Result]:
        while line := self._lines.peek():
            yield from self._read_at(line)
        yield from self._release()

    def _may_be(self, *formats: str) -> bool:
        return self._forced is None or self._forced in formats

    def _read_at(self, line: Line) -> Iterator[Result]:
        text, forced = line.text, self._forced
        if text.startswith(_PICTURE_START):
            raise LineError(
                "this is a picture of a board: generate with --format line", line.number
            )
        name = forced if forced in _ONE_LINE_READERS else None if forced else one_line_format(text)
        may_be_row = self._may_be(*_GRID_FORMATS) and name in (None, "sbn")
        if grid.is_comment(text):
            self._hold()
        elif self._may_be("pzprv3") and pzpr.FILE_START.match(text):
            yield from self._release()
            yield _attempt(line.number, pzpr.read_file, self._lines)
        elif forced in _JSON_FORMATS or (not forced and self._is_json(text)):
            yield from self._release()
            yield from self._read_json(line.number)
        elif may_be_row and not self._is_sbn_list(name) and (block := grid.block_at(self._lines)):
            yield from self._read_grid(line, block)
        elif name or (not forced and self._is_small_task(text)):
            yield from self._release()
            yield _attempt(line.number, _read_one_line, self._lines.take().text, name or "task")
            self._after_list_item = True
        else:
            if line.after_gap and len(self._held) > 2 and not self._held[-1].after_gap:
                yield from self._release_faulty_grid()
            self._hold()
            if len(self._held) >= _MOST_HELD:
                yield from self._release(strict=True)

    def _is_json(self, text: str) -> bool:
        is_row = text.count("[") == 1 and text.endswith("]") and grid.block_at(self._lines)
        return bool(json_text.JSON_START.match(text)) and not is_row

    def _is_sbn_list(self, name: str | None) -> bool:
        following = self._lines.peek(1) if name == "sbn" else None
        return bool(following and one_line_format(following.text))

    def _is_small_task(self, text: str) -> bool:
        """A 4x4 or 5x5 task string could be the row of a CSV grid, but no grid begins here."""
        bare = _bare(text)
        labels = bare.replace(" ", "").split(",")
        return bool(_SMALL_TASK.fullmatch(bare)) and len(set(labels)) ** 2 == len(labels)

    def _hold(self) -> None:
        line = self._lines.take()
        if len(self._held) >= _MOST_HELD:
            self._held = [held for held in self._held if not grid.is_comment(held.text)]
        self._held.append(line)

    def _read_grid(self, first: Line, block: grid.Block) -> Iterator[Result]:
        yield from self._release_faulty_grid()
        above, self._held, self._after_list_item = self._held, [], False
        yield from self._strays([line for line in above if _MANGLED_PUZZLE.search(line.text)])
        while self._lines.take() != block.last:
            pass
        yield _attempt(first.number, grid.read_block, block, above)
        self._skip_answer()

    def _skip_answer(self) -> None:
        """Pass over an answer grid, with the one heading that it may have."""
        second = self._lines.peek(1)
        if second and grid.is_answer_row(second.text):
            self._lines.take()
            while (line := self._lines.peek()) and grid.is_answer_row(line.text):
                self._lines.take()

    def _read_json(self, number: int) -> Iterator[Result]:
        self._after_list_item = True
        try:
            value = json_text.parse(self._lines)
            if not isinstance(value, list | dict):
                raise InputError("expected a JSON array or object")
        except LineError:
            raise
        except InputError as error:
            yield number, error
            return
        for item in json_text.items(value):
            texts = item if isinstance(item, list) else [item]
            if isinstance(item, dict) and "format" not in item:
                texts = [item.get("board")]
            names = [isinstance(text, str) and one_line_format(text) for text in texts]
            if texts and all(names):
                for text, name in zip(texts, names, strict=True):
                    yield _attempt(number, _read_one_line, text, name)
            else:
                yield _attempt(number, json_text.read_item, item)

    def _release_faulty_grid(self) -> Iterator[Result]:
        if self._may_be(*_GRID_FORMATS) and (fault := grid.fault_in(self._held)):
            self._held = []
            yield fault.number, fault

    def _release(self, *, strict: bool = False) -> Iterator[Result]:
        """Judge the held lines. Titles and footers pass, but not strays in a list of puzzles."""
        if self._held:
            yield from self._release_faulty_grid()
            held, self._held = self._held, []
            strict = strict or self._after_list_item
            yield from self._strays([x for x in held if strict or not _is_prose(x.text)])

    def _strays(self, lines: list[Line]) -> Iterator[Result]:
        for line in lines:
            if not grid.is_comment(line.text):
                kind = f"the {self._forced}" if self._forced else "any known"
                message = f"{line.text[:30]!r} is not a puzzle in {kind} format"
                yield line.number, InputError(f"{message}: mend it, or put # in front")
