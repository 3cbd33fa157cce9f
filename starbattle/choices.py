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
