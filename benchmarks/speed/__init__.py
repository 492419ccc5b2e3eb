"""gamehost beside its peers and its baselines, as ratios from one run."""
