"""What the full screen and plain mode both show. No input or output."""
