"""A rule is one form of argument. Each technique declares its own, and logs steps under them."""

import zlib

RULE_NAMES: dict[int, str] = {}


def declare_rule(name: str) -> int:
    """Register a rule, and return the number that stands for it in the log.

    The number is compiled into cached kernels, so it must not depend on the order of imports. It is
    therefore a checksum of the name.
    """
    number = zlib.crc32(name.encode())
    RULE_NAMES[number] = name
    return number


PLAYED = declare_rule("played")  # The player made the mark.
SUPPOSED = declare_rule("supposed")  # The star that is being tried.
