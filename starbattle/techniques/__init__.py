"""The techniques, one family to a file, and the catalogue that puts them in order."""
