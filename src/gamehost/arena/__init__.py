"""Bot processes, matches and tournaments."""
