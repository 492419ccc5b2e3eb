"""Run `gamehost check` on every OpenSpiel game, and count. An argument is passed as --games."""

import sys
from collections import defaultdict

from gamehost.testing import CheckFailed, check
from gamehost_openspiel import PREFIX, kinds, why_left_out


def verdict(name: str, games: int | None) -> str:
    if reason := why_left_out(kinds()[name]):
        return f"left out, since {reason}"
    try:
        check(name, games=games, move_time=120)  # bridge is scored by a slow solver
    except CheckFailed as failed:
        for failure in failed.report.failures:
            print(f"{name}, {failure.seats} seats: {failure.message}", file=sys.stderr)
        return f"failed: {', '.join(failure.check for failure in failed.report.failures)}"
    return "passed"


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else None
    verdicts = defaultdict(list)
    for name in sorted(kinds()):
        verdicts[verdict(name, games)].append(name.removeprefix(PREFIX))
    for said, names in sorted(verdicts.items()):
        print(f"{len(names)} {said}: {', '.join(names)}")


if __name__ == "__main__":
    main()
