"""`python -m gamehost` is the `gamehost` command."""

from gamehost.cli import main

if __name__ == "__main__":
    main()
