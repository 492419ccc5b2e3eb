"""Reviews, drills, the daily game and statistics, on the full screen and in plain mode."""
