"""A rule is one form of argument. Each technique declares its own, and logs steps under them."""

import zlib

RULE_NAMES: dict[int, str] = {}


def declare_rule(name: str) -> int:
    """The rule's number in the log. It is compiled in, so it depends on the name alone."""
    number = zlib.crc32(name.encode())
    RULE_NAMES[number] = name
    return number


PLAYED = declare_rule("played")  # The player made the mark.
SUPPOSED = declare_rule("supposed")  # The star that is being tried.
