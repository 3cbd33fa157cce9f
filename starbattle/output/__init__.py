"""The rules that every writer of a file goes through, so that no file is lost."""
