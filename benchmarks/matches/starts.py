"""How many processes a tournament of commands starts. It needs `sh`."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.matches.common import command

BOT = """echo >> starts
while read -r line; do
  case $line in *'"type":"turn"'*)
    move=${line#*'"legal":["'}
    echo "{\\"move\\":\\"${move%%'"'*}\\"}"
  esac
done
"""
RUNS = [(30, "--games 100"), (30, "--games 10 --jobs 2"), (70, "--games 2")]


def count_starts(entrants: int, flags: str) -> int:
    with TemporaryDirectory() as folder:
        Path(folder, "bot.sh").write_text(BOT)
        Path(folder, "roster").write_text("sh bot.sh\n" * entrants)
        line = f"tournament poker --roster roster -o hands=1 --move-time 60 --json {flags}"
        subprocess.run(command(line), cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return len(Path(folder, "starts").read_text())


def main() -> None:
    print("Entrants, flags, processes started")
    for entrants, flags in RUNS:
        print(f"| {entrants} | {flags} | {count_starts(entrants, flags)} |", flush=True)


if __name__ == "__main__":
    main()
