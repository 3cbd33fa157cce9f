"""A catalogue has a pattern for each message id, and turns messages into text.

play/web/kit/words.js does the same in JavaScript, and tests check that both give the same text.
"""

import functools
import itertools
import json
import logging
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from .._support.files import FilePath
from .._support.words import by_number, listed, printable, shown
from ..board.cells import Cell, cell_name, runs_of, span_name
from ..board.grid import REGION_LETTERS
from ..errors import InputError
from .lists import joined
from .messages import Message, message
from .patterns import Pattern, names_in, parse, texts_in, with_english_plurals

if TYPE_CHECKING:
    from babel import Locale

logger = logging.getLogger("starbattle")

#: A shipped language's code, or the path of a catalogue.
Language: TypeAlias = FilePath

LANGUAGES = ("en", "de", "es")
LOCALE_KEY = "locale"
MAX_BYTES = 1_000_000

_FOLDER = Path(__file__).parent
# A list is joined by "and", unless the pattern adds one of these endings to its name.
_JOINERS = {"or": "", "commas": ", ", "semicolons": "; ", "plus": " + ", "lines": ""}
# A name may also ask for a grammatical case, as in `{units_dative_or}`. The entries that make up
# that value then receive "dative" as their value `case`.
_CASES = ("nominative", "accusative", "dative", "genitive", "instrumental", "locative")
_ENDINGS = re.compile(rf"(\w+?)(?:_({'|'.join(_CASES)}))?(?:_({'|'.join(_JOINERS)}))?")
# Values that a translation may use although English has no need of them.
_VALUES_FOR_GRAMMAR = {"unit.named_region": {"colours"}}
# The language tags that JavaScript's `Intl` accepts. Babel's check alone is not enough, because it
# also accepts names such as fr_FR.UTF-8, which a browser refuses.
_TAG = re.compile(r"(?ai)[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?(-[a-z\d]{5,8}|-\d[a-z\d]{3})?")
# The first letter of a sentence, unless it begins a cell's name.
_SENTENCE_START = re.compile(r"(?:^|[.!?] |\n|^\(\d+\) |(?<=\n)\(\d+\) )[¿¡]?(?!r\d)[^\W\d]")
_MOST_CELLS_SPELT = 5
_SHORTEST_RUN = 3


class Catalogue:
    def __init__(self, tag: str, patterns: Mapping[str, Pattern]) -> None:
        #: The language's BCP 47 tag, which decides its plurals and lists.
        self.tag = tag
        self.patterns = patterns

    @functools.cached_property
    def _locale(self) -> "Locale":
        return _locale_of(self.tag)

    @property
    def direction(self) -> str:
        """Which way the language is written, as HTML's `dir` says it: "ltr" or "rtl"."""
        return self._locale.text_direction

    def say(self, id: str, **values: Any) -> str:
        """The text of one entry. Unlike `text`, this does not capitalise its sentences."""
        return self.phrase(message(id, **values))

    def colour(self, name: str) -> str:
        """A colour's name, such as "deep blue", in this language."""
        *shade, hue = name.split()
        plain = self.say(f"colour.{hue}")
        return self.say(f"shade.{shade[0]}", colour=plain) if shade else plain

    @functools.cached_property
    def _colours(self) -> dict[str, str]:
        """Maps a colour's name, in English or in this language, to its name in this language."""
        hues, shades = (
            [id.removeprefix(start) for id in self.patterns if id.startswith(start)]
            for start in ("colour.", "shade.")
        )
        english = [*hues, *(f"{shade} {hue}" for shade in shades for hue in hues)]
        names = {name: self.colour(name) for name in english}
        return names | {name: name for name in names.values()}

    def text(self, said: Message, labels: Sequence[str] = REGION_LETTERS) -> str:
        """A message in sentences, with a line for each paragraph. `labels` name the regions."""
        return _SENTENCE_START.sub(lambda start: start[0].upper(), self.phrase(said, labels))

    def phrase(
        self, said: Message, labels: Sequence[str] = REGION_LETTERS, case: str = _CASES[0]
    ) -> str:
        return self._filled(self.patterns[said["id"]], {**said["values"], "case": case}, labels)

    def _filled(self, pattern: Pattern, values: Mapping[str, Any], labels: Sequence[str]) -> str:
        pieces = []
        for part in pattern:
            if isinstance(part, str):
                pieces.append(part)
                continue
            name, case, ending = _split_name(part[0])
            if len(part) == 1:
                pieces.append(self._shown(values[name], ending, labels, case or values["case"]))
            else:
                pieces.append(self._filled(self._choice(values[name], *part[1:]), values, labels))
        return "".join(pieces)

    def _choice(self, value: Any, kind: str, cases: Mapping[str, Pattern]) -> Pattern:
        """The case that a value chooses. For a list, `plural` uses its length and `select` the kind
        of its first unit.
        """
        if kind == "plural":
            count = len(value) if isinstance(value, list) else value if type(value) is int else 1
            keys = [f"={count}", _plural_form(self._locale, count)]
        else:
            first = value[0] if isinstance(value, list) and value else value
            keys = [str(first.get("kind") if isinstance(first, dict) else first).lower()]
        return next(cases[key] for key in (*keys, "other") if key in cases)

    def _shown(self, value: Any, ending: str | None, labels: Sequence[str], case: str) -> str:
        if isinstance(value, dict):
            return self.phrase(value, labels, case)
        if not isinstance(value, list):
            return str(value)
        match value:
            case [{"kind": _}, *_]:
                groups = itertools.groupby(value, lambda unit: unit["kind"])
                words = [
                    self._units(kind, [u["index"] for u in units], labels, case)
                    for kind, units in groups
                ]
            case [[int(), int()], *_]:
                words = _cell_names([(row, column) for row, column in value])
            case [[[int(), int()], *_], *_]:
                words = list(map(span_name, value))
            case _:
                words = [self._shown(each, None, labels, case) for each in value]
        if ending == "lines":
            return "".join(f"{line}\n" for line in words)
        if ending in (None, "or"):
            return joined(words, self._locale, "or" if ending else "standard")
        return _JOINERS[ending].join(words)

    def _units(self, kind: str, numbers: list[int], labels: Sequence[str], case: str) -> str:
        """Units of one kind: "row 3", "rows 3 to 6", "regions A and D", "the purple region"."""

        def say(id: str, **values: Any) -> str:
            return self.phrase(message(f"unit.{id}", **values), case=case)

        are_colours = False
        if kind == "region":
            names = [self._colours.get(labels[number], labels[number]) for number in numbers]
            are_codes = all(len(name) == 1 or name.isdigit() for name in names)
            kind = kind if are_codes else "named_region"
            if are_colours := not are_codes and all(name in self._colours for name in names):
                names = [say("colour", colour=name) for name in names]
        else:
            names = []
            for _, pairs in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
                run = [str(number + 1) for _, number in pairs]
                is_long = len(run) >= _SHORTEST_RUN
                names += [say("run", first=run[0], last=run[-1])] if is_long else run
        return say(kind, names=joined(names, self._locale), count=len(numbers), colours=are_colours)


def _cell_names(cells: list[Cell]) -> list[str]:
    """The cells' names. A long list names each straight run by its ends, as in r1c1-r1c4."""
    if len(cells) <= _MOST_CELLS_SPELT:
        return list(map(cell_name, sorted(cells)))
    return list(map(span_name, runs_of(cells, _SHORTEST_RUN)))


@functools.cache
def _split_name(name: str) -> tuple[str, str | None, str | None]:
    """The name of the value itself, then any grammatical case, then any way to join a list."""
    match = _ENDINGS.fullmatch(name)
    assert match is not None
    return match[1], match[2], match[3]


def _locale_of(tag: str) -> "Locale":
    from babel import Locale  # Imported late, so that jobs without text never load it.

    return Locale.parse(tag.replace("-", "_"))


@functools.cache
def _plural_form(locale: "Locale", count: int) -> str:
    return locale.plural_form(count)


@functools.cache
def _shipped(code: str) -> Catalogue:
    entries = json.loads((_FOLDER / f"{code}.json").read_bytes())
    return Catalogue(entries.pop(LOCALE_KEY), {id: parse(text) for id, text in entries.items()})


def catalogue_of(language: Language | Catalogue | None = "en") -> Catalogue:
    if language is None:
        return _shipped("en")
    if isinstance(language, Catalogue):
        return language
    tag = re.fullmatch(r"([a-z]{2})(?:[-_][a-z0-9]{2,4})?", str(language).lower())
    if tag and tag[1] in LANGUAGES:
        return _shipped(tag[1])
    if not isinstance(language, str | os.PathLike) or not os.path.isfile(language):
        raise InputError(
            f"unknown language {shown(language)}: choose from {', '.join(LANGUAGES)}, "
            "or give the path of a catalogue"
        )
    try:
        with open(language, "rb") as stream:
            return _users_catalogue(stream.read(MAX_BYTES + 1), str(language))
    except OSError as error:
        raise InputError(f"cannot read {language}: {error.strerror}", code="cannot_read") from None
    except (ValueError, RecursionError) as error:
        cure = f"begin with a copy of {_FOLDER / 'en.json'}"
        raise InputError(f"the catalogue {language}: {error}; {cure}", code="damaged") from None


@functools.lru_cache(maxsize=16)
def _users_catalogue(content: bytes, path: str) -> Catalogue:
    """A user's catalogue, with English for each entry that is missing or empty.

    The result is cached, so a job that asks for the catalogue many times gives one notice.
    Raises ValueError for the first entry that is broken.
    """
    if len(content) > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES // 1_000_000} MB")
    entries = json.loads(content)
    tag = _checked_tag(entries.get(LOCALE_KEY) if isinstance(entries, dict) else None)
    patterns, untranslated = {}, []
    for id, english in _shipped("en").patterns.items():
        text = entries.get(id)
        if text is None or (isinstance(text, str) and not text.strip()):
            patterns[id] = with_english_plurals(english)
            untranslated.append(id)
            continue
        try:
            patterns[id] = _checked_pattern(text, _values_of(id, english))
        except ValueError as error:
            raise ValueError(f"the entry {id!r} is broken ({error})") from None
    if untranslated:
        logger.warning(
            "the catalogue %s has no text for %s, so English is used: translate %s from %s",
            printable(path),
            listed(map(repr, untranslated)),
            by_number(untranslated, "that entry", "those entries"),
            _FOLDER / "en.json",
        )
    return Catalogue(tag, patterns)


def _checked_tag(tag: object) -> str:
    """The catalogue's language tag. It is required: a file without one is probably no catalogue."""
    from babel import UnknownLocaleError

    if not isinstance(tag, str):
        raise ValueError(f"the entry {LOCALE_KEY!r} is missing")
    try:
        if not _TAG.fullmatch(tag.replace("_", "-")):
            raise ValueError(f"browsers need a tag such as fr, pt-BR or sr-Latn, not {shown(tag)}")
        _locale_of(tag)
    except (ValueError, UnknownLocaleError) as error:
        raise ValueError(f"the entry {LOCALE_KEY!r} is broken ({error})") from None
    return tag.replace("_", "-")


def _values_of(id: str, english: Pattern) -> set[str]:
    return {_split_name(name)[0] for name in names_in(english)} | _VALUES_FOR_GRAMMAR.get(id, set())


def _checked_pattern(text: object, known: set[str]) -> Pattern:
    """A translated entry, parsed. It may use only the `known` values, and `case`."""
    if not isinstance(text, str):
        raise ValueError("it is not text in quotes")
    pattern = parse(text.encode().decode())  # Encoding refuses half of a surrogate pair.
    for plain in texts_in(pattern):
        # A value or a # that is left in plain text was quoted by an apostrophe, as in d'{star}.
        quoted = re.findall(r"\{\s*(\w+)\s*[,}]", plain)
        if plain.startswith("# ") or any(_split_name(name)[0] in known for name in quoted):
            raise ValueError(
                f"an apostrophe makes plain text of {shown(plain)}: type the apostrophe twice"
            )
    for name in names_in(pattern):
        if name != "case" and _split_name(name)[0] not in known:
            raise ValueError(f"it has no value {name!r}, only {', '.join(sorted(known)) or 'text'}")
    return pattern
