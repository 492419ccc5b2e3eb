"""Measure the experts: `python -m benchmarks.strength [GAME...] [--scale X]`."""

import argparse
from importlib import import_module
from math import inf

GAMES = ("yatz", "yatz_table", "commerce", "poker", "accuracy")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.strength",
        description="Measure the experts' strength and speed. Every interval is 95%.",
    )
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"{', '.join(GAMES)}; or all")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the games played")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(GAMES):
        parser.error(f"there is no report for {', '.join(sorted(unknown))}")
    if not 0 < arguments.scale < inf:
        parser.error("--scale must be a number above 0")
    for game in arguments.games or GAMES:
        print(f"== {game} ==", flush=True)
        import_module(f"benchmarks.strength.{game}").report(arguments.scale)


if __name__ == "__main__":
    main()
