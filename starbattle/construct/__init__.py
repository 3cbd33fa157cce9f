"""What the generator works with: its options, its layouts and constraints, and a draft's steps.

Start with generate.py, one folder up, and then draft.py, which explains the words used here.
"""
