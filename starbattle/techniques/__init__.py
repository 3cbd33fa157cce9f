"""The ladder's compiled propagators, one family to a file."""
