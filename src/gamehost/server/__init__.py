"""`gamehost serve`: one client's session, on stdin and stdout."""
