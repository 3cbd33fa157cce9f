"""The words that an argument can be, as types that an editor and a type checker can read.

These types are only for tools. At run time each argument is checked against the table that gives
its words their meaning, in any letter case. tests/test_editor_view.py holds each type to its table.
"""

from typing import Literal, TypeAlias

Difficulty: TypeAlias = Literal["easy", "medium", "hard", "expert", "extreme"]
Technique: TypeAlias = Literal[
    "counting",
    "neighbours",
    "confinement",
    "placement",
    "bands",
    "test_square",
    "blocks",
    "chain",
    "sums",
    "trial",
]
Style: TypeAlias = Literal["maze", "compact", "islands"]
Symmetry: TypeAlias = Literal["half-turn", "quarter-turn", "diagonal"]

WriteFormat: TypeAlias = Literal[
    "jsonl", "json", "line", "sbn", "penpa", "url", "task", "pzprv3", "grid"
]
ReadFormat: TypeAlias = Literal[
    WriteFormat, "xml", "starb", "drawing", "table", "janko", "csv", "tsv"
]

Trim: TypeAlias = Literal[
    "5x8",
    "5.25x8",
    "5.5x8.5",
    "6x9",
    "6.14x9.21",
    "6.69x9.61",
    "7x10",
    "7.5x9.25",
    "8x10",
    "8.5x8.5",
    "8.5x11",
    "letter",
    "a4",
    "a5",
]
BookOrder: TypeAlias = Literal["difficulty", "score", "given"]
Paper: TypeAlias = Literal["white", "cream"]
