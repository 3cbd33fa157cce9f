"""The `starbattle` command: arguments in, library calls, output. It holds no puzzle logic."""

from .application import app, main, run_command

__all__ = ["app", "main", "run_command"]
