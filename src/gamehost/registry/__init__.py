"""Finding installed games and bots, and seating players at them."""
