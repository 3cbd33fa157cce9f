"""Packs of any seeds and options load together as one table."""

import json

import pandas as pd
import pytest
from helpers import UNIQUE

import starbattle as sb


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    packs = [
        sb.generate_pack(2, size=6, seed=2**53 - 1),
        sb.generate_pack(2, size=6, seed="007", score=(20.7, 60.3)),
        sb.generate_pack(2, size=6, seed=10**30 + 1, voids=2),
        sb.generate_pack(1, size=6, seed="volume 4", voids=[(0, 0)]),
        sb.generate_campaign(3, sizes=(5, 6), seed=5),
    ]
    texts = [sb.dumps(pack, "jsonl") for pack in packs]
    texts.append(json.dumps({**json.loads(sb.dumps(UNIQUE, "jsonl")), "note": "by hand"}))
    folder = tmp_path_factory.mktemp("packs")
    for number, text in enumerate(texts):
        (folder / f"{number}.jsonl").write_text(text)
    return sorted(folder.iterdir())


@pytest.fixture(scope="module")
def puzzles(paths):
    return [puzzle for path in paths for puzzle in sb.load_pack(path)]


def check_rows_make_their_puzzles(rows, puzzles):
    *generated, by_hand = rows
    assert [sb.generate_puzzle(**row["options"], seed=row["seed"]) for row in generated] == (
        puzzles[:-1]
    )
    assert (by_hand["board"], by_hand["note"]) == (sb.dumps(UNIQUE), "by hand")


def test_in_pandas_and_back_from_csv(paths, puzzles, tmp_path):
    frame = pd.DataFrame(sb.pack_columns(*paths))
    check_rows_make_their_puzzles(frame.to_dict("records"), puzzles)
    frame.to_csv(path := tmp_path / "all.csv")
    assert sb.dumps(sb.load_pack(path), "jsonl") == sb.dumps(puzzles, "jsonl")


def test_in_hugging_face_datasets_and_back_from_json(paths, puzzles, tmp_path):
    datasets = pytest.importorskip("datasets")
    dataset = datasets.Dataset.from_dict(sb.pack_columns(*paths), on_mixed_types="use_json")
    check_rows_make_their_puzzles(list(dataset), puzzles)
    dataset.to_json(path := tmp_path / "all.jsonl")
    assert list(sb.load_pack(path)) == puzzles


def test_the_seed_column_has_one_type(paths, puzzles):
    seeds = sb.pack_columns(*paths)["seed"]
    assert seeds == [*(str(puzzle.seed) for puzzle in puzzles[:-1]), None]


def test_a_bare_board_is_refused_by_its_place(tmp_path):
    (path := tmp_path / "boards.txt").write_text(sb.dumps(UNIQUE))
    with pytest.raises(sb.InputError, match=r"boards\.txt, line 1: this is a bare board"):
        sb.pack_columns(path)
