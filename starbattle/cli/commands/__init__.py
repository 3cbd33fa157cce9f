"""A file for each command. A command's docstring and annotations are its `--help`."""
