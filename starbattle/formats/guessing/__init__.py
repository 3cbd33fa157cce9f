"""The second way to read: boards that are known only by their shape, inside other text.

Guessing runs where no format of the registry begins, and what it finds is reported as a guess.
"""
