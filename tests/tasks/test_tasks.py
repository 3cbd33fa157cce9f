import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle import strategies as sbs
from starbattle import tasks

BOARD = sb.loads("4x1.AABBABBCABCCDDDD")
NAMES, WRONG = "r1c3, r2c1, r3c4, r4c2", "r1c2, r2c4, r3c1, r4c3"
GRID = "0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0"
ANSWERS = [
    NAMES,
    "R1C3 R2C1 R3C4 and R4C2",
    "(1,3), (2, 1), (3,4), (4,2)",
    "[[1, 3], [2, 1], [3, 4], [4, 2]]",
    "1,3\n2,1\n3,4\n4,2",
    "1. **r1c3** (region B)\n2. **r2c1** (region A)\n"
    "3. **r3c4** (region C)\n4. **r4c2** (region D)",
    "- Row 1, Column 3\n- Row 2, Column 1\n- Row 3, Column 4\n- Row 4, Column 2",
    "Row 1: r1c3\r\nRow 2: r2c1\r\nRow 3: r3c4\r\nRow 4: r4c2",
    r"\boxed{(1,3),\ (2,1),\ (3,4),\ (4,2)}",
    GRID,
    GRID.replace(" ", ""),
    GRID.replace("0", ".").replace("1", "*"),
    GRID.replace("0", "x").replace("1", "★"),
    GRID.replace("0", "_").replace("1", "X"),
    "[[0,0,1,0], [1,0,0,0], [0,0,0,1], [0,1,0,0]]",
    "| | 1 | 2 | 3 | 4 |\n|-|-|-|-|-|\n|1|.|.|*|.|\n|2|*|.|.|.|\n|3|.|.|.|*|\n|4|.|*|.|.|",
    r"$\left(1, 3\right), \left(2, 1\right), \left(3, 4\right), \left(4, 2\right)$",
    r"(1{,}3), (2{,}1), (3{,}4), (4{,}2)",
    r"(1,\,3),\;(2,\,1),\;(3,\,4),\;(4,\,2)",
    r"r_{1}c_{3}, r_{2}c_{1}, r_{3}c_{4}, r_{4}c_{2}",
    r"\boxed{r1c3}, \boxed{r2c1}, \boxed{r3c4}, \boxed{r4c2}",
    "\n\n".join(rf"\[ \boxed{{\text{{{name}}}}} \]" for name in NAMES.split(", ")),
    r"\begin{array}{cc} 1 & 3 \\ 2 & 1 \\ 3 & 4 \\ 4 & 2 \end{array}",
    "\\begin{array}{c|c}\n\\text{Row} & \\text{Column} \\\\\n\\hline\n"
    "1 & 3 \\\\\n2 & 1 \\\\\n3 & 4 \\\\\n4 & 2 \\\\\n\\end{array}",
    "\\begin{array}{cccc}\n"
    + GRID.replace(" ", " & ")
    .replace("\n", " \\\\\n")
    .replace("0", r"\cdot")
    .replace("1", r"\star")
    + "\n\\end{array}",
    "\n| Row | Column |\n|---|---|\n| 1 | 3 |\n| 2 | 1 |\n| 3 | 4 |\n| 4 | 2 |",
    "\n| # | Col | Row | Region |\n|-|-|-|-|\n|1|1|2|A|\n|2|2|4|D|\n|3|3|1|B|\n|4|4|3|C|",
    "\n| Row | Star |\n|-|-|\n| 1 | r1c3 |\n| 2 | r2c1 |\n| 3 | r3c4 |\n| 4 | r4c2 |",
    json.dumps([{"row": r, "col": c} for r, c in enumerate((3, 1, 4, 2), 1)]),
    json.dumps([{"column": c, "row": r} for r, c in enumerate((3, 1, 4, 2), 1)], indent=2),
]
SETTINGS = [
    "{}",
    "<answer>{}</answer>",
    "<think>Try " + WRONG + "</think>\n```\n{}\n```",
    "First r1c1 fails, as does (2, 2). Maybe "
    + WRONG
    + "? No.\n\nThe stars are:\n{}\n\nNote that r1c3 and r2c1 do not touch.",
    "I will use <answer> and </answer>. Final answer: {}",
    "<answer>" + WRONG + "</answer> Wait, no. <ANSWER>\n{}\n</ANSWER> Not r1c1, r1c2, r1c4.",
    "Final answer: {}\n\nNote: r1c1, r1c2, r1c4, r2c2 and r2c3 are empty.",
    "Final answer: {}\nr1c1, r1c2 and r1c4 stay empty.",
    "Maybe " + WRONG + ".\n## Final Answer\n\n{}\n\nI rejected " + WRONG + ".",
    "Final answer: " + WRONG + "\nWait, that is wrong. Corrected answer: {}",
    "\\boxed{{" + WRONG + "}} is a mistake. The solution is:\n{}\n\nI hope that this helps.",
    "[THINK]Final answer: " + WRONG + "[/THINK]{}",
    "Answer: {}\n\nWait, let me check. Every row has one star, and they do not touch.",
    "Answer: {}\n\nI also tried " + WRONG + ".",
    "Maybe " + WRONG + ". No.\n{}\n\nThat is my final answer.",
    "Maybe " + WRONG + ". <answer>{}",
    "Final answer: " + WRONG + ". Correction: {}",
    "Answer: {}\n\nAny other cell would mean that it is not valid.",
    "<answer>\n{}\n\nAll checked.</answer> I put it in <answer></answer> tags.",
]


@pytest.mark.slow
@pytest.mark.parametrize("setting", SETTINGS, ids=range(len(SETTINGS)))
@pytest.mark.parametrize("answer", ANSWERS, ids=range(len(ANSWERS)))
def test_a_right_answer_is_found(answer, setting):
    assert tasks.grade(BOARD, setting.format(answer)) == 1.0
    assert tasks.grade(sb.Board(BOARD.regions[::-1], 1), f"<answer>{answer}</answer>") == 0.0


@pytest.mark.parametrize(
    "reply",
    [
        None,
        NAMES.encode(),
        "",
        f"{NAMES}, r1c1",
        f"{NAMES}, {NAMES}",
        "(0,2), (1,0), (2,3), (3,1)",
        f"{NAMES}. On reflection: {WRONG}",
        f"{NAMES}. Final answer: r1c3",
        f"<think>Maybe {NAMES} but let me",
        f"<think>Maybe <answer>{NAMES}</answer> but let me",
        f"<think>One.</think><think>{NAMES}",
        f"Final answer: {WRONG}\nI rejected {NAMES}.",
        rf"\boxed{{{WRONG}}} The solution is not {NAMES}.",
        f"It is {WRONG}, or perhaps {NAMES}.",
        f"One solution is {WRONG}. Another solution is {NAMES}.",
        f"Possible answer: {WRONG}\nAnother answer: {NAMES}",
        f"<answer>{WRONG} or {NAMES}</answer>",
        f"Final answer: {NAMES} or {WRONG}",
        f"The stars are {NAMES}. On reflection: {WRONG}",
        f"{NAMES} <answer>r1c3</answer>",
        f"Final answer: {NAMES}. Wait, that is wrong. Corrected answer: {WRONG}",
        f"Final answer: {NAMES}\nAnswer: {WRONG}",
        rf"\boxed{{{NAMES}}} No. The solution is {WRONG}.",
        f"Final answer: {NAMES}. Hmm. {WRONG}",
        f"Final answer: {NAMES}. Wait, that's not right.",
        f"Final answer: {NAMES}. Corrected answer: r1c2, r2",
        f"Final answer: {NAMES}. Final answer: there is none.",
        f"I considered {NAMES}, but that is not right.",
        f"Let me test {NAMES} against each of the",
        f"Solution:\nLet me try {NAMES} and see",
        f"If the answer is {NAMES}, then we would",
        f"Is it {NAMES}?",
        f"I don't think the answer is {NAMES}.",
        f"Final answer: {NAMES}. Actually, no.",
        f"Answer: {NAMES}\n\nNo wait, the last star is r4c1.",
        f"The answer is not {NAMES}.",
        f"It cannot be {NAMES}.",
        f"Wrong answer: {NAMES}",
        f"{GRID}\nThis grid has a fault.",
        f"[THINK]maybe {NAMES}",
        f"[THINK]One.[/THINK][THINK]Final answer: {NAMES}",
        f"<reasoning>Answer: {NAMES}",
        f"<answer>{NAMES}</answer> No. <answer>I do not know</answer>",
        f"<answer>{NAMES}</answer> No. <answer></answer>",
        f"<answer>{NAMES}</answer> No. <answer>",
        f"{GRID}\n\nNo:\n{WRONG}",
        " ".join(f"r{r}c{c}" for r in range(1, 5) for c in range(1, 5)),
        "1 1 1 1\n" * 4,
        f"r{'9' * 9999}c1, {NAMES[6:]}",
        "[(1, 1 + 2), (2, 1), (3, 4), (4, 2)]",
    ],
    ids=lambda reply: str(reply)[:30],
)
def test_anything_else_gets_nothing(reply):
    assert tasks.grade(BOARD, reply) == 0.0


def test_one_answer_given_twice_is_one_answer_and_a_row_may_list_two_columns():
    assert tasks.grade(BOARD, f"{GRID}\n\nThat is {NAMES}.") == 1.0
    puzzle = sb.generate_puzzle(size=10, seed=1)
    pairs = zip(puzzle.solution[::2], puzzle.solution[1::2], strict=True)
    rows = "".join(f"| {r + 1} | {a + 1}, {b + 1} |\n" for (r, a), (_, b) in pairs)
    assert tasks.grade(puzzle, f"| Row | Columns |\n|-|-|\n{rows}") == 1.0


@pytest.mark.slow
@settings(max_examples=500)
@given(
    st.lists(
        st.one_of(
            st.text(max_size=4), st.sampled_from([*"rc(),[]\n01*. ", "<answer>", "r1c3", "99"])
        )
    )
)
def test_no_reply_raises(pieces):
    assert tasks.grade(BOARD, "".join(pieces)) in (0.0, 1.0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "piece",
    [
        "(",
        " ",
        "1",
        "r1c",
        "r1c1 ",
        "<answer>",
        "answer ",
        "0 1 0 0\n",
        "], ",
        "|1",
        "|\n",
        "\\text{",
        "(1,3). ",
        "[THINK]",
        "answer: r1c1. ",
    ],
)
def test_a_long_hostile_reply_ends(piece):
    assert tasks.grade(BOARD, piece * 100_000) == 0.0


@given(sbs.puzzles())
def test_a_prompt_holds_the_board_and_its_own_form_of_answer_is_graded(puzzle):
    prompt, names = tasks.prompt(puzzle), ", ".join(f"r{r + 1}c{c + 1}" for r, c in puzzle.solution)
    assert sb.loads(prompt.split("\n\n")[2], stars=puzzle.board.stars) == puzzle.board
    assert f"Place {puzzle.board.stars} star" in prompt
    assert tasks.grade(puzzle, prompt) == 0.0
    assert tasks.grade(puzzle, f"{prompt}\n<answer>{names}</answer>") == 1.0


def forms(puzzle):
    grid = np.zeros_like(puzzle.board.regions)
    grid[tuple(zip(*puzzle.solution, strict=True))] = 1
    return {np.rot90(side, turns).tobytes() for side in (grid, grid.T) for turns in range(4)}


def test_a_split_keeps_each_answer_on_one_side():
    puzzles = list(sb.generate_pack(300, size=7, seed=1))
    train, test = tasks.split(puzzles, test=0.2, seed=1)
    assert (len(train) + len(test), 45 <= len(test) <= 60) == (300, True)
    assert not set().union(*map(forms, train)) & set().union(*map(forms, test))
    assert tasks.split(iter(puzzles), 0.2, 1) == (train, test) != tasks.split(puzzles, 0.2, 2)


@pytest.mark.parametrize(
    ("size", "count", "share"), [(4, 10, 0.5), (5, 100, 0.2), (8, 1, 0.2), (8, 9, 1)]
)
def test_a_split_that_cannot_be_fair_is_refused(size, count, share):
    with pytest.raises(sb.InputError, match=r"too few|between 0 and 1"):
        tasks.split(sb.generate_pack(count, size=size, seed=1), test=share)


@pytest.mark.slow
def test_reasoning_gym_gets_a_data_set_and_a_curriculum():
    import reasoning_gym
    from reasoning_gym.factory import create_curriculum

    import starbattle.tasks.gym  # noqa: F401

    first, second = (
        list(reasoning_gym.create_dataset("star_battle", size=5, seed=seed)) for seed in (1, 2)
    )
    assert not {item["question"] for item in first} & {item["question"] for item in second}
    score = reasoning_gym.get_score_answer_fn("star_battle")
    for item in json.loads(json.dumps(first)):
        assert (
            score(item["answer"], item),
            score(item["answer"][6:], item),
            score(None, item),
        ) == (1, 0, 0)
    curriculum = create_curriculum("star_battle")
    while curriculum.increment_global_level():
        pass
    hardest = reasoning_gym.create_dataset(
        "star_battle", **vars(curriculum.generate_configuration({"seed": 1}))
    )[0]
    rating = sb.rate(sb.loads(hardest["metadata"]["board"]))
    assert (rating.size, rating.difficulty) == (14, "expert")


@pytest.mark.slow
def test_default_data_sets_of_two_seeds_share_under_two_answers_in_a_hundred():
    import reasoning_gym

    import starbattle.tasks.gym  # noqa: F401

    first, second = (
        [item["answer"] for item in reasoning_gym.create_dataset("star_battle", seed=seed)]
        for seed in (1, 2)
    )
    assert sum(answer in first for answer in second) < 0.02 * len(second)
