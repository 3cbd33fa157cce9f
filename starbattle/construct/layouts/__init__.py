"""The three ways to make a board round some stars: flooded, islands and shapeless."""
