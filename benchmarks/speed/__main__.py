"""`python -m benchmarks.speed [decisions] [host]`. `decisions` needs the `peers` extra."""

import sys
from importlib import import_module

PARTS = ("decisions", "host")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"The parts are {' and '.join(PARTS)}, not {', '.join(unknown)}.")
for part in sys.argv[1:] or PARTS:
    import_module(f"benchmarks.speed.{part}").report()
