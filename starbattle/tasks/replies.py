"""Decides which one answer a model's reply settles on, if any."""

import re
from collections.abc import Sequence

from ..board.cells import Cell
from .cell_lists import CellList, cell_lists, without_latex

_THINKING = re.compile(r"<(/?)think(?:ing)?>", re.I)
_OPENING_TAG, _CLOSING_TAG = re.compile("<answer>", re.I), re.compile("</answer>", re.I)
_HAS_MARKS = re.compile(r"[0-9*★☆⭐🌟♛👑QX]")  # Not so where a reply only quotes the tags.

# Words that mark an answer as final, the surest first.
_FINAL = (
    re.compile(r"\bfinal (?:answer|solution)", re.I),
    re.compile(r"\\boxed|(?:^|\n|\bmy |\bthe )\W{0,8}answer[\s*_]{0,4}:", re.I),
)
# These mark only the last answer of a reply.
_CONCLUDING = re.compile(
    r"\bthe (?:stars are|(?:correct |only |unique )?(?:answer|solution) is)"
    r"|(?:^|\n)\W{0,8}solution\W{0,4}:",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<![\s:][0-9])[.!?]\s")  # Not the "1. " of a list.
_ALTERNATIVE = re.compile(r"\W{0,12}(?:or|alternatively)\b", re.I)
_LONGEST_LEAD, _DIRECTLY = 120, 12


def _concluding_part(reply: str) -> str:
    """What follows the model's thinking, or stands in its last answer tags."""
    *thinking, text = _THINKING.split(reply.replace("\r\n", "\n"))
    if thinking and thinking[-1] != "/":
        return ""  # It was cut off while it was thinking.
    _, *tagged = _OPENING_TAG.split(text)
    parts = (_CLOSING_TAG.split(part, maxsplit=1)[0] for part in reversed(tagged))
    return next(filter(_HAS_MARKS.search, parts), text)


def _leads(
    text: str, found: Sequence[CellList], total: int, given: Sequence[Cell]
) -> list[tuple[CellList, str]]:
    """Each answer, and the words of its sentence that lead up to it."""
    answers, end = [], 0
    for each in found:
        lead = _SENTENCE_END.split(text[max(end, each.start - _LONGEST_LEAD) : each.start])[-1]
        # A remark about a few cells is no answer, unless it is directly called one.
        calls = (match.end() for words in _FINAL for match in words.finditer(lead))
        is_whole = len({*each.cells, *given}) >= total - 1 and not set(each.cells) <= set(given)
        if is_whole or max(calls, default=-_LONGEST_LEAD) + _DIRECTLY >= len(lead):
            answers.append((each, lead))
            end = each.end
    return answers


def final_answer(reply: str, size: int, total: int, given: Sequence[Cell] = ()) -> list[Cell]:
    """The cells, from 0, of the reply's one answer of about `total` stars. Empty if it has none."""
    text = _concluding_part(without_latex(reply))
    answers = _leads(text, cell_lists(text, size, total), total, given)
    if not answers:
        return []
    for words in _FINAL:
        if marked := [n for n, (_, lead) in enumerate(answers) if words.search(lead)]:
            final, is_last = answers[marked[-1]][0], marked[-1] == len(answers) - 1
            return [] if not is_last and _ALTERNATIVE.match(text, final.end) else final.cells
    last, lead = answers[-1]
    cells = {*last.cells, *given}
    is_alone = all(cells.issuperset(each.cells) for each, _ in answers)
    return last.cells if is_alone or _CONCLUDING.search(lead) else []
