"""Puzzles and other results through `json`, pydantic and FastAPI."""

import copy
import gzip
import io
import json
import pickle
import subprocess
import sys
import tempfile
from typing import Annotated

import pydantic
import pytest
from fastapi import Body, FastAPI
from fastapi.testclient import TestClient
from helpers import RELEASED, UNIQUE

import starbattle as sb

KINDS = [{}, {"given": 1}, {"voids": 3}, {"shapeless": True}, {"region_size": (3, 12)}]
SEED = "a secret seed"


@pytest.fixture(scope="module")
def puzzle():
    return sb.generate_puzzle(size=6, seed=SEED)


@pytest.mark.parametrize("options", KINDS, ids=str)
def test_a_dict_is_the_pack_record_and_comes_back_whole(options):
    puzzle = sb.generate_puzzle(size=6, seed=SEED, **options)
    record = puzzle.to_dict()
    assert record == json.loads(sb.dumps(puzzle, "jsonl"))
    assert record == pydantic.TypeAdapter(sb.PuzzleRecord).validate_python(record, strict=True)
    assert sb.Puzzle.from_dict(record) == puzzle
    assert sb.Puzzle.from_dict(record).to_dict() == record


@pytest.mark.parametrize("options", KINDS, ids=str)
def test_a_player_gets_the_board_and_nothing_that_leads_to_the_solution(options):
    puzzle = sb.generate_puzzle(size=6, seed=SEED, **options)
    shown = puzzle.to_dict(solution=False)
    assert shown == pydantic.TypeAdapter(sb.PlayerRecord).validate_python(shown, strict=True)
    assert shown.keys().isdisjoint({"solution", "seed", "options", "steps"})
    assert SEED not in json.dumps(shown)
    assert sb.Board(shown["regions"], shown["stars"], shown.get("given", ())) == puzzle.board
    assert sb.loads(json.dumps(shown)) == puzzle.board
    assert shown["id"] == sb.fingerprint(puzzle)
    with pytest.raises(sb.InputError, match="for a player"):
        sb.Puzzle.from_dict(shown)


@pytest.mark.parametrize(
    "damage",
    [
        {"solution": [[0, 0]]},
        {"solution": "none"},
        {"board": "6x1.AAB"},
        {"board": None},
        {"format": 99},
        {"difficulty": "odd"},
        {"seed": [1]},
    ],
    ids=str,
)
def test_from_dict_refuses_what_load_pack_refuses(puzzle, damage):
    record = puzzle.to_dict() | damage
    with pytest.raises(sb.InputError) as from_file:
        list(sb.load_pack(io.StringIO(sb.dumps(puzzle, "jsonl") + "\n" + compact(record))))
    with pytest.raises(sb.InputError) as from_dict:
        sb.Puzzle.from_dict(record)
    with pytest.raises(sb.InputError, match=r"^record 2: "):
        list(sb.load_pack([puzzle.to_dict(), record]))
    assert str(from_file.value) == f"the stream, line 2: {from_dict.value}"


def compact(record):
    return json.dumps(record, separators=(",", ":"))


def test_load_pack_takes_streams_and_records_and_leaves_a_stream_open():
    puzzles = list(sb.generate_pack(3, size=6, seed=1))
    text, document = sb.dumps(puzzles, "jsonl"), sb.dumps(puzzles, "json")
    with tempfile.SpooledTemporaryFile() as upload:
        upload.write(text.encode("utf-16"))
        upload.seek(0)
        zipped = gzip.open(io.BytesIO(gzip.compress(text.encode())))  # noqa: SIM115
        for stream in io.StringIO(text), io.BytesIO(document.encode()), upload, zipped:
            assert list(sb.load_pack(stream)) == puzzles
            assert not stream.closed
    records = (puzzle.to_dict() for puzzle in puzzles)
    for source in text, text.encode(), text.split("\n"), json.loads(document), records:
        assert list(sb.load_pack(source)) == puzzles
    assert list(sb.load_pack(puzzles[0].to_dict())) == puzzles[:1]
    assert list(sb.load_pack([])) == []


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (7, "not int"),
        ([7], "record 1: a record is a dict"),
        (["4x1.AABBABBCABCCDDDD"], "not the JSON of a record"),
        (io.StringIO("4x1.AABBABBCABCCDDDD"), "bare board"),
        (gzip.GzipFile(fileobj=io.BytesIO(b"plain text")), "cannot read the stream"),
    ],
)
def test_load_pack_names_what_is_wrong_with_a_source(source, message):
    with pytest.raises(sb.InputError, match=message):
        list(sb.load_pack(source))


def test_a_released_record_opens_as_a_dict_too():
    paths = sorted(RELEASED.rglob("*.jsonl"))
    packs = [path for path in paths if path.read_bytes().startswith(b'{"format"')]
    assert packs
    for path in packs:
        records = map(json.loads, path.read_bytes().splitlines())
        assert list(map(sb.Puzzle.from_dict, records)) == list(sb.load_pack(path))


def test_steps_mistakes_and_violations_are_plain_json_and_pydantic_reads_them_back():
    extreme = sb.generate_puzzle(difficulty="extreme", seed=1)
    results = [*sb.explain(extreme), sb.hint(UNIQUE, [(0, 0)]), *sb.check_answer(UNIQUE, [])]
    adapter = pydantic.TypeAdapter(list[sb.Step | sb.Mistake | sb.Violation])
    dicts = [each.to_dict() for each in results]
    assert dicts == json.loads(json.dumps(dicts)) == json.loads(adapter.dump_json(results))
    for result in results:
        assert pydantic.TypeAdapter(type(result)).validate_python(result.to_dict()) == result


class Saved(pydantic.BaseModel):
    puzzle: sb.Puzzle
    board: sb.Board | None = None


def test_a_pydantic_model_holds_a_puzzle_and_a_board(puzzle):
    saved = Saved(puzzle=puzzle, board=UNIQUE)
    assert saved.model_dump()["puzzle"] == puzzle.to_dict()
    assert Saved.model_validate_json(saved.model_dump_json()) == saved
    with pytest.raises(pydantic.ValidationError, match="solution is wrong"):
        Saved(puzzle=puzzle.to_dict() | {"solution": []})
    assert copy.deepcopy(saved) == pickle.loads(pickle.dumps(saved)) == saved


def test_fastapi_takes_and_returns_them_with_or_without_annotations(puzzle):
    app = FastAPI()

    @app.post("/echo")
    def echo(sent: sb.Puzzle) -> sb.Puzzle:
        return sent

    @app.post("/board")
    def board(sent: Annotated[sb.Board, Body()]) -> sb.Board:
        return sent

    @app.get("/inside")
    def inside() -> dict:
        return {"puzzle": puzzle, "board": puzzle.board}

    @app.get("/bare")
    def bare():
        return [puzzle, sb.hint(puzzle), sb.check_answer(puzzle, [])[0]]

    @app.get("/player")
    def player() -> sb.PlayerRecord:
        return puzzle.to_dict(solution=False)

    @app.get("/hint")
    def hint() -> sb.Step | sb.Mistake | None:
        return sb.hint(puzzle, dots=puzzle.solution)

    client, record = TestClient(app), puzzle.to_dict()
    assert client.post("/echo", json=record).json() == record
    assert client.post("/echo", json=record | {"solution": []}).status_code == 422
    fields = {"stars": 1, "regions": puzzle.board.regions.tolist(), "given": []}
    assert client.post("/board", json=fields).json() == fields
    assert client.get("/inside").json() == {"puzzle": record, "board": fields}
    attributes, step, violation = client.get("/bare").json()
    assert sb.Puzzle.from_dict(attributes) == puzzle
    assert step == sb.hint(puzzle).to_dict()
    assert violation == sb.check_answer(puzzle, [])[0].to_dict()
    assert client.get("/player").json() == puzzle.to_dict(solution=False)
    assert client.get("/hint").json() == hint().to_dict()
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert "solution" in schemas["PuzzleRecord"]["required"]


def test_pydantic_is_not_needed(puzzle):
    script = f"""import sys
sys.modules["pydantic"] = sys.modules["pydantic_core"] = None
import starbattle as sb
print(sb.Puzzle.from_dict({puzzle.to_dict()!r}).to_dict()["seed"])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == SEED
