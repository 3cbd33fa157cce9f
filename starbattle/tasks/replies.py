"""Decides which one answer a model's reply settles on, if any.

An answer counts if it is in the last answer tags; or is the last one called an answer; or is the
only one, and ends the reply. A reply that leaves any doubt has no answer, because a reward for a
guess or a hedge teaches a model to guess and to hedge.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..board.cells import Cell
from .cell_lists import cell_lists, without_latex

# The most characters before or after some cells that are read for what they say of the cells.
_LONGEST_CONTEXT = 120
# A few cells are an answer only if they stand this near the words that call them one.
_DIRECTLY = 12

_THINKING = re.compile(
    r"<(/?)(?:think|thinking|thought|reasoning)>|[\[◁](/?)think(?:ing)?[\]▷]", re.I
)
_OPENING_TAG, _CLOSING_TAG = re.compile("<answer>", re.I), re.compile("</answer>", re.I)
# A reply may repeat the prompt's instruction, as in "between <answer> and </answer>".
_QUOTED_TAGS = re.compile(
    r"<answer>(?:\W{0,4}(?:and\W{1,4}</answer>|tags?\b)|\s?(?:\.\.\.|…)\s?</answer>)"
    r"|(?<=[a-z] )`?<answer> ?</answer>",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<![\s:][0-9])[.!?]\s")  # Not the "1. " of a list.

# These words call the cells after them an answer, as in "Final answer" or "the solution is".
_CALL = re.compile(
    r"\bfinal (?:answer|solution)|\\boxed(?![^}]*\})|\bthe stars are\b|\bcorrection:"
    r"|\b(?:answer|solution)(?: (?:to|for|of) th\w+ puzzle)?"
    r"""(?:[ *_"']*[:=\n]| (?:is|should be|must be)\b)""",
    re.I,
)
_CALL_AFTERWARDS = re.compile(
    r"\W*(?:(?:that|this|which) )?is (?:my|the) (?:final |correct )?(?:answer|solution)\b(?!\?)",
    re.I,
)
# A call does not count with a qualifier just before it, or a hedge between it and the cells.
_QUALIFIER = re.compile(
    r"\b(?:an?|one|another|other|alternative|possible|potential|candidate|tentative|partial|first"
    r"|previous|earlier|example|if|whether|maybe|perhaps|suppose|assume|thought)"
    r"(?: that)?(?: the| my)?[ *_]+$",
    re.I,
)
_HEDGE = re.compile(
    r"n['\u2019]t\b|\b(?:not|cannot|never|maybe|perhaps|might|could|if|either|suppose|assume|try"
    r"|tried|consider\w*)\b",
    re.I,
)

# These words reject the cells that come directly after them, or directly before them.
_REJECTS_NEXT = re.compile(
    r"(?:(?:\bnot|cannot|n['\u2019]t)(?: be)?|\b(?:rejected|ruled out|unlike|rather than)"
    r"|(?:\bdoubt|(?:\bnot|n['\u2019]t) (?:think|believe|sure))[a-z' ]{0,30}"
    r"|\b(?:wrong|incorrect|invalid|rejected) (?:answer|solution|attempt)(?: is| was)?)"
    r"[^\w,;\n]*\n*[^\w,;\n]*$",
    re.I,
)
_VERDICT = (
    r"(?:(?:['\u2019]s| ?\b(?:is|are|was|were)) (?:wrong|incorrect|invalid|a mistake)"
    r"|(?:['\u2019]s| ?\b(?:is|are|was|were|does|do|did|can))(?: ?not|n['\u2019]t) (?:be )?"
    r"(?:right|correct|valid|work|the answer|the solution)| ?\bfail(?:s|ed)?)\b"
)
_REJECTS_LAST = re.compile(
    rf"[^\w\n]*(?:{_VERDICT}|(?:are|stay|remain) empty)"
    rf"|\D*?\b(?:(?<!that )(?:that|this|which|it|I)(?: answer| solution)?{_VERDICT}"
    r"|(?:scratch|ignore) that|no,? wait|(?:wait|actually),? no[.,!:]"
    r"|(?:cannot|can['\u2019]t) solve|(?:final|corrected|revised) answer[ *_]*:)",
    re.I,
)
_ONLY_TRIED = re.compile(r"\b(?:tried|considered|(?:first|earlier) (?:attempt|guess))\W*$", re.I)
_ALTERNATIVE = re.compile(r"\W{0,12}(?:or|alternatively)\b", re.I)
# A list may name each star's region, as in "r4c2 (region D)". The last name is part of the list.
_REGION_NAME = re.compile(r"[^\w\n]{0,8}region\W{1,4}\w\b", re.I)
# Only punctuation follows an answer that ends the reply, and a question mark shows doubt.
_ENDING = re.compile(r"(?:[^\w?]|_)*+")


class _Answer(NamedTuple):
    """A list of cells that could be the reply's answer, and what the reply says about it."""

    cells: list[Cell]
    is_called: bool
    is_rejected: bool
    #: The words of its sentence that lead up to it, and the place in the text where it ends.
    lead: str
    end: int


def _after_thinking(reply: str) -> str:
    """What follows the model's thinking. It is empty if the reply was cut off while thinking."""
    marks = list(_THINKING.finditer(reply))
    if not marks:
        return reply
    return reply[marks[-1].end() :] if "/" in marks[-1].groups() else ""


def _last_call(lead: str) -> re.Match[str] | None:
    """The words in `lead` that call the cells after it an answer, with no qualifier or hedge."""
    calls = list(_CALL.finditer(lead))
    if not calls:
        return None
    call = calls[-1]
    is_doubtful = _QUALIFIER.search(lead, 0, call.start()) or _HEDGE.search(lead, call.end())
    return None if is_doubtful else call


def _answers(text: str, size: int, total: int, given: Sequence[Cell]) -> list[_Answer]:
    """Each list of about `total` cells, and each shorter one that is directly called the answer."""
    answers, end = [], 0
    for each in cell_lists(text, size, total):
        lead = _SENTENCE_END.split(text[max(end, each.start - _LONGEST_CONTEXT) : each.start])[-1]
        call = _last_call(lead)
        is_whole = len({*each.cells, *given}) >= total - 1 and not set(each.cells) <= set(given)
        # "Solution:" and "the stars are" often begin reasoning about a few cells.
        is_directly_called = (
            call
            and re.search("answer|final|boxed|correction", call[0], re.I)
            and len(lead) - call.end() <= _DIRECTLY
        )
        if is_whole or is_directly_called:
            region_name = _REGION_NAME.match(text, each.end)
            end = region_name.end() if region_name else each.end
            after = text[end : end + _LONGEST_CONTEXT]
            is_called = bool(call or _CALL_AFTERWARDS.match(after))
            is_rejected = bool(_REJECTS_NEXT.search(lead) or _REJECTS_LAST.match(after))
            answers.append(_Answer(each.cells, is_called, is_rejected, lead, end))
    return answers


def final_answer(reply: str, size: int, total: int, given: Sequence[Cell] = ()) -> list[Cell]:
    """The cells, from 0, of the reply's one answer of about `total` stars. Empty if it has none."""
    text = _QUOTED_TAGS.sub("", _after_thinking(without_latex(reply).replace("\r\n", "\n")))
    # An opening tag is often left unclosed, because the closing tag is a server's stop sequence.
    *untagged, text = _OPENING_TAG.split(text)
    text, *after_tags = _CLOSING_TAG.split(text, maxsplit=1)
    answers = _answers(text, size, total, given)
    if not answers:
        return []
    called = [place for place, each in enumerate(answers) if each.is_called]
    final, *later = answers[called[-1] if called else -1 :]
    stars = {*final.cells, *given}
    if called:
        is_in_doubt = (later and _ALTERNATIVE.match(text, final.end)) or any(
            _is_rival(each, stars, given) for each in later
        )
    else:
        is_only = all(stars.issuperset(each.cells) for each in answers)
        is_in_tags = untagged and after_tags
        is_in_doubt = not (is_only and (is_in_tags or _ENDING.fullmatch(text, final.end)))
    return [] if is_in_doubt or final.is_rejected else final.cells


def _is_rival(later: _Answer, stars: set[Cell], given: Sequence[Cell]) -> bool:
    """Whether a later list offers as many other stars, which the reply does not set aside."""
    offered = {*later.cells, *given}
    is_set_aside = later.is_rejected or _ONLY_TRIED.search(later.lead)
    return len(offered) == len(stars) and offered != stars and not is_set_aside
