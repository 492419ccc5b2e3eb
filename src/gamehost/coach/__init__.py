"""Reviews, drills and the daily game, with no drawing."""
