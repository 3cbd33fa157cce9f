"""A web back end that keeps its puzzles in SQLite. A player is sent no solution.

Install fastapi and uvicorn, and serve it with `uvicorn back_end:app`. Run as a script, it plays
one game against itself.
"""

import contextlib
import json
import sqlite3
from typing import Literal

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel

import starbattle as sb

SECONDS = 10  # The longest that one request may spend on a puzzle or a hint.
# starbattle also takes the path of a file of translations as a language. A player must not be able
# to name the server's files, so only these codes are accepted.
Language = Literal["en", "de", "es"]

app = FastAPI()


class Marks(BaseModel):
    stars: list[tuple[int, int]] = []
    dots: list[tuple[int, int]] = []


class Verdict(BaseModel):
    solved: bool
    conflicts: list[sb.Violation]


def query(sql: str, *values: str) -> list[str]:
    """Run one statement, and return the first column of its result."""
    with contextlib.closing(sqlite3.connect("puzzles.db")) as database, database:
        database.execute("create table if not exists puzzles (id text primary key, record text)")
        return [row[0] for row in database.execute(sql, values)]


def stored(id: str) -> sb.Puzzle:
    for record in query("select record from puzzles where id = ?", id):
        return sb.Puzzle.from_dict(json.loads(record))
    raise HTTPException(404, "there is no such puzzle")


@app.exception_handler(sb.InputError)
@app.exception_handler(sb.BudgetError)
def refuse(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 400 if isinstance(error, sb.InputError) else 503)


@app.get("/menu")
def menu() -> list[tuple[int, int, str]]:
    return [offer for offer in sb.offered() if offer.size <= 12]


@app.post("/puzzles")
def new_puzzle(size: int, stars: int, difficulty: sb.Difficulty) -> sb.PlayerRecord:
    ids = query("select id from puzzles")
    puzzle = sb.generate_puzzle(
        size=size, stars=stars, difficulty=difficulty, exclude=ids, time_limit=SECONDS
    )
    record = json.dumps(puzzle.to_dict())
    query("insert or ignore into puzzles values (?, ?)", sb.fingerprint(puzzle), record)
    return puzzle.to_dict(solution=False)


@app.post("/puzzles/{id}/check")
def check(id: str, marks: Marks, language: Language = "en") -> Verdict:
    puzzle = stored(id)
    return Verdict(
        solved=not sb.check_answer(puzzle, marks.stars),
        conflicts=sb.conflicts(puzzle, marks.stars, language),
    )


@app.post("/puzzles/{id}/hint")
def hint(id: str, marks: Marks, language: Language = "en") -> sb.Step | sb.Mistake | None:
    return sb.hint(
        stored(id), marks.stars, marks.dots, auto_dots=True, language=language, time_limit=SECONDS
    )


if __name__ == "__main__":
    from fastapi.testclient import TestClient

    client = TestClient(app)
    game = client.post("/puzzles?size=6&stars=1&difficulty=easy").json()
    address = f"/puzzles/{game['id']}"
    played: dict[str, list[list[int]]] = {"stars": [], "dots": []}
    while step := client.post(f"{address}/hint", json=played).json():
        print(step["text"])
        played = {kind: cells + step[kind] for kind, cells in played.items()}
    print(client.post(f"{address}/check", json=played).json())
