"""How many cores there are to use."""


def core_count() -> int:
    """The cores that this process may use, within a container's quota."""
    import loky  # Only a long job asks.

    return int(loky.cpu_count())
