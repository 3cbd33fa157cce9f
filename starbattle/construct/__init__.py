"""The generator's compiled steps: star placement, the flood, and border moves."""
