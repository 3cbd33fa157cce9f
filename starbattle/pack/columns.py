"""Packs as the columns of one table, which is what table libraries load."""

from typing import Any

from .._support.files import FilePath
from ..formats.load_and_dump import records_with_puzzles
from ..formats.pack_record import SEED_KEYS
from ..formats.reader import read_file


def pack_columns(*paths: FilePath) -> dict[str, list[Any]]:
    """The records of several packs as one table, for `pandas.DataFrame` or `Dataset.from_dict`.

    Every key of any record is a column, with None where a record lacks it. Seeds are text, because
    a column has one type and a float would round a long seed. 42 and "42" are the same seed.

    Args:
        paths: Files of pack records. Their rows keep this order.

    Raises:
        InputError: A file cannot be read, or holds a bare board or a record with a wrong solution.

    >>> _ = sb.write_pack(1, "one.jsonl", size=6, seed=1)
    >>> _ = sb.write_pack(1, "two.jsonl", size=7, seed="volume 2")
    >>> sb.pack_columns("one.jsonl", "two.jsonl")["seed"]
    ['1', 'volume 2']
    """
    records = [
        record | {key: str(record[key]) for key in SEED_KEYS if record.get(key) is not None}
        for path in paths
        for record, _ in records_with_puzzles(read_file(path))
    ]
    keys = dict.fromkeys(key for record in records for key in record)
    return {key: [record.get(key) for record in records] for key in keys}
