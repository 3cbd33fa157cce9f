"""Bit tricks. In a compiled kernel each is one instruction of the processor."""


def popcount(mask: int) -> int:
    """How many bits are set."""
    return int(mask).bit_count()


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit of a mask that is not zero."""
    return int(mask & -mask).bit_length() - 1
