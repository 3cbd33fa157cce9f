"""What the generator works with: the recipe, the random stream and the compiled steps."""
