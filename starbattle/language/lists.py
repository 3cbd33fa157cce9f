"""Joins words with a language's "and" or "or", as JavaScript's `Intl.ListFormat` does."""

import re
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from babel import Locale

# In these languages the conjunction depends on the word after it, which Babel does not know. Each
# rule has the usual conjunction, how such a word begins, and the conjunction to use before it.
_CONJUNCTIONS = {
    "es": [(" y ", "(?i)i|hi(?![ae])", " e "), (" o ", "(?i)h?o|8|11(?: |$)", " u ")],
    "he": [(" \N{HEBREW LETTER VAV}", "[^\u0591-\u05f4]", " \N{HEBREW LETTER VAV}-")],
}


def joined(
    words: list[str], locale: "Locale", style: Literal["standard", "or"] = "standard"
) -> str:
    from babel.lists import format_list

    if len(words) <= 1:
        return "".join(words)
    text, last = format_list(words, style, locale), words[-1]
    for usual, beginning, changed in _CONJUNCTIONS.get(locale.language, ()):
        if text.endswith(usual + last) and re.match(beginning, last):
            return text.removesuffix(usual + last) + changed + last
    return text
