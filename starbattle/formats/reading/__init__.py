"""What the formats share for reading: lines, cells, walls, and what a reader returns."""
