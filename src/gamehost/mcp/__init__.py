"""`gamehost mcp`: games as tools, for an agent that speaks the Model Context Protocol."""
