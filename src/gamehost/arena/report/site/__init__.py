"""A run as a static web site, which is safe to publish."""
