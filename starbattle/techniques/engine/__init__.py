"""What every technique works on: the position, the log of steps, and ways to fill cells."""
