"""The game contract, luck, the table and the game loop. No terminal and no processes."""
