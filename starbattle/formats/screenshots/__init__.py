"""Reads boards in pictures, by plain geometry. It needs the `image` extra."""
