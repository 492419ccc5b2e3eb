"""How strong and how quick the experts are."""
