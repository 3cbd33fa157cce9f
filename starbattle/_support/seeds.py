"""Seeds: checking them, drawing fresh ones, and deriving one from another."""

import hashlib
import json
import numbers
import re
import secrets
from typing import TypeAlias

from ..errors import InputError

Seed: TypeAlias = int | str


_JAVASCRIPT_SAFE = 1 << 53
_SHORT_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,15}")


def checked_seed(seed: object) -> Seed:
    """The seed as it is reported, or a fresh one for None.

    42 and "42" are one seed, so that a command line and a script agree. An integer too long for
    JavaScript to read whole is reported as a string.
    """
    if seed is None:
        return secrets.randbelow(_JAVASCRIPT_SAFE)
    if isinstance(seed, numbers.Integral) and not isinstance(seed, bool):
        try:
            seed = str(int(seed))
        except ValueError:  # Python refuses to print thousands of digits.
            seed = hex(int(seed))
    if not isinstance(seed, str):
        raise InputError(f"seed must be an integer or a string, not {seed!r}: try str(seed)")
    is_small = _SHORT_INTEGER.fullmatch(seed) and abs(int(seed)) < _JAVASCRIPT_SAFE
    return int(seed) if is_small else seed


def digest(*parts: Seed) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(parts).encode()).digest(), "big")


def derived_seed(*parts: Seed) -> int:
    return digest(*parts) % _JAVASCRIPT_SAFE
