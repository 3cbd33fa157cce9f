"""What the formats share for reading: lines, labels, walls, and the search for puzzles."""
