"""The techniques, one family to a file, and the catalogue that puts them in order.

These words are used throughout. A unit is a row, a column or a region, and a line is a row or a
column. A band is one line, or several neighbouring parallel lines. A cell is open until it is
closed by a mark, which is a star or a dot; a dot says that the cell is empty. A unit's need is the
number of stars that it still lacks, and its room is the number of its open cells.

Start with ladder.py in the folder above, then catalogue.py and engine/state.py.
"""
