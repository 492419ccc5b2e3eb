"""95% intervals for the mean of some numbers. docs/statistics.md explains and measures them."""
