"""The game contract, luck, the table and records. No terminal and no processes."""
