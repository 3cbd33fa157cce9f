"""examples/back_end.py, as a player's browser would use it."""

import runpy

import pytest
from fastapi.testclient import TestClient
from helpers import ROOT

import starbattle as sb


def started():
    return TestClient(runpy.run_path(ROOT / "examples/back_end.py")["app"])


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return started()


def test_a_game_survives_a_restart_and_is_judged_on_the_server(client):
    assert [10, 2, "hard"] in client.get("/menu").json()
    game = client.post("/puzzles?size=10&stars=2&difficulty=hard").json()
    assert game.keys().isdisjoint({"solution", "seed"})
    solution = sb.solve(sb.Board(game["regions"], game["stars"])).solution
    client = started()

    def ask(what, stars):
        return client.post(f"/puzzles/{game['id']}/{what}", json={"stars": stars}).json()

    assert ask("check", solution[:1]) == {"solved": False, "conflicts": []}
    assert ask("check", solution) == {"solved": True, "conflicts": []}
    [touching] = ask("check?language=es", [(0, 0), (1, 1)])["conflicts"]
    assert touching["text"] == "las estrellas de r1c1 y r2c2 se tocan"
    assert ask("hint", solution[1:])["stars"] == [list(solution[0])]
    assert ask("hint", [(0, 0), (1, 1)])["technique"] == "mistake"
    assert ask("hint", solution) is None
    assert "off the board" in ask("check", [(10, 0)])["detail"]


def test_no_puzzle_comes_twice_even_on_the_smallest_board(client):
    ids = [client.post("/puzzles?size=4&stars=1&difficulty=easy").json()["id"] for _ in range(12)]
    assert len(set(ids)) == len(ids)


def test_a_bad_request_is_refused_with_its_reason(client):
    refusal = client.post("/puzzles?size=4&stars=1&difficulty=expert")
    assert (refusal.status_code, "this board offers" in refusal.text) == (400, True)
    assert client.post("/puzzles/none/hint", json={}).status_code == 404
