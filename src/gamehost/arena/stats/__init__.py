"""From the games' results to means, intervals and ratings."""
