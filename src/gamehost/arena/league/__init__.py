"""A tournament whose entrants come from a folder, and may come late or change."""
