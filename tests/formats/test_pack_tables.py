"""A pack that has been through pandas reads back."""

import io
import json

import pandas as pd
import pytest
from helpers import UNIQUE, run

import starbattle as sb


def pack_text(seed, **options):
    return sb.dumps(sb.generate_pack(3, seed=seed, **{"size": 6, **options}), "jsonl")


def frame_of(text, **options):
    return pd.read_json(io.StringIO(text), lines=True, **options)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def read_back(path):
    return records(sb.dumps(sb.load_pack(path), "jsonl"))


@pytest.mark.parametrize(
    "saving",
    [
        {},
        {"index": False},
        {"sep": "\t"},
        {"sep": ";", "decimal": ",", "encoding": "utf-8-sig"},
        {"quoting": 1},
    ],
    ids=str,
)
def test_packs_of_any_seeds_and_options_come_back_whole(tmp_path, saving):
    texts = [
        pack_text(2**53 - 1) + sb.dumps([UNIQUE], "jsonl"),  # Its null makes the seeds floats.
        pack_text('Bob\u2019s \u201cbest\u201d, "vol.\n2"', size=7, score=(20.7, 60.3)),
        pack_text(2**60 + 1, symmetry="half-turn", avoid_swastika=False),
    ]
    pd.concat(map(frame_of, texts)).to_csv(path := tmp_path / "pack.csv", **saving)
    assert read_back(path) == records("".join(texts))
    result = run("check", path)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_score_that_pandas_misreads_in_its_last_digit_is_mended(tmp_path):
    record = records(pack_text(1))[0]
    scores = [tenths / 10 for tenths in range(1, 400)]
    frame = frame_of("\n".join(json.dumps({**record, "score": score}) for score in scores))
    frame.to_csv(path := tmp_path / "pack.csv")
    assert [puzzle.rating.score for puzzle in sb.load_pack(path)] == scores


def test_a_rounded_seed_is_never_taken_for_the_seed(tmp_path):
    text, path = pack_text(10**30 + 1), tmp_path / "pack.csv"
    frame_of(text).astype({"seed": float}).to_csv(path)
    seeds = [record["seed"] for record in records(text)]
    assert [puzzle.seed for puzzle in sb.load_pack(path)] == [None, *seeds[1:]]
    assert "line 2: the seed was rounded" in run("check", path).stderr
    frame_of(text, dtype=False).to_csv(path)
    assert read_back(path) == records(text)


def test_convert_keeps_a_reviewers_columns(tmp_path):
    text = pack_text(1)
    frame = frame_of(text).assign(keep=[True, False, True], note=["fine", None, "[sic"], marks=4)
    frame.to_csv(path := tmp_path / "pack.csv")
    first, second, third = records(text)
    assert records(run("convert", path, "--format=jsonl").stdout) == [
        {**first, "keep": True, "note": "fine", "marks": 4},
        {**second, "keep": False, "marks": 4},
        {**third, "keep": True, "note": "[sic", "marks": 4},
    ]


def test_a_faulty_row_is_named_and_hides_no_other():
    header, *rows = frame_of(pack_text(1)).to_csv().splitlines()
    table = [header, rows[0] + ",more", rows[1].replace("medium", "hard"), rows[2], rows[2][:60]]
    result = run("check", "-", input="\n".join(table))
    assert result.returncode == 2
    assert "line 2: the row has" in result.stderr and "line 5: the row is cut off" in result.stderr
    assert "line 3: the stored rating" in result.stdout and "line 4: unique" in result.stdout


def test_a_table_of_a_few_columns_still_gives_its_boards(tmp_path):
    frame = frame_of(pack_text(1))
    frame[["board", "score"]].to_csv(path := tmp_path / "few.csv")
    assert list(map(sb.dumps, sb.load(path))) == list(frame.board)


def test_retyped_headings_and_padded_cells_are_read(tmp_path):
    frame = frame_of(text := pack_text(1))
    frame["difficulty"] = " " + frame.difficulty + " "
    frame.columns = [name.replace("_", " ").title() for name in frame.columns]
    frame.to_csv(path := tmp_path / "pack.csv")
    assert read_back(path) == records(text)


def test_damaged_options_are_not_dropped_in_silence(tmp_path):
    (path := tmp_path / "pack.csv").write_text(frame_of(pack_text(1)).to_csv().replace("1}", "1"))
    with pytest.raises(sb.InputError, match="line 2: the options are damaged"):
        list(sb.load_pack(path))
