"""Playing the games of a plan: in this process, in others, or on a cluster."""
