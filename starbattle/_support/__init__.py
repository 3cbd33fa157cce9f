"""What is not about Star Battle: Numba, deadlines, files, seeds and argument checks."""
