"""Coverage-guided fuzzing of our parsers. It needs the `fuzz` extra, and is no part of CI.

    python fuzz/parsers.py TARGET -max_total_time=120

Bad input may raise GamehostError and nothing else. Further arguments go to libFuzzer.
"""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(
    include=["gamehost", "gamehost_commerce", "gamehost_poker", "gamehost_yatz"]
):
    import gamehost
    from gamehost.arena.roster import read_roster
    from gamehost.bots.limits import BotLimits
    from gamehost.bots.pool import BotPool
    from gamehost.hosting.started_game import GameSupplies
    from gamehost.protocol.lines import LineSplitter
    from gamehost.records.format import Record
    from gamehost.records.playback import Playback
    from gamehost.registry.catalog import find_game, working_games
    from gamehost.registry.setups import parse_rig, setup_from_arguments
    from gamehost.server.session import Session

    GAMES = list(working_games())

SAMPLES = Path(__file__).parents[1] / "tests/promises/samples"
REQUESTS = b"""{"op":"new","game":"poker","players":["client","A=client"],"seed":7,"rig":["Ah",6],\
"options":{"hands":1,"dealer":1}}\n{"move":"bet 5","id":1,"say":"hi"}\r\n{"op":"rules"}\n"""


def protocol(data: bytes) -> None:
    """Every answer ends in exactly one prompt. The client plays every seat, for speed."""
    session = Session(GameSupplies(BotPool(BotLimits()), print, saves=False), seed="1")
    list(session.open())
    splitter = LineSplitter()
    for line in splitter.feed(data) + splitter.feed(b""):
        answer = [json.loads(text) for text in session.receive(line).splitlines()]
        if session.exit_status is not None:
            return
        prompts = [message for message in answer if message["type"] in ("turn", "ready")]
        assert prompts == answer[-1:]
        assert not any(message.get("code") == "plugin_error" for message in answer)


def moves(data: bytes) -> None:
    """A typed move is refused without a change, or is one of the legal ones."""
    for game in GAMES:
        table = gamehost.new(game, seed=1)
        for text in os.fsdecode(data).split("\n"):
            before, legal = table.view(0), table.legal
            try:
                assert table.play(text) in legal
            except gamehost.IllegalMove:
                assert (table.view(0), table.legal) == (before, legal)


def options(data: bytes) -> None:
    for game in GAMES:
        with suppress(gamehost.GamehostError):
            assignments = os.fsdecode(data).split("\n")
            setup = setup_from_arguments(
                game, [], "client", seats=None, options=assignments, seed="1"
            )
            json.dumps(setup.table().view(0))


def rigs(data: bytes) -> None:
    for game in GAMES:
        try:
            gamehost.new(game, seed=1, rig=parse_rig(os.fsdecode(data)))
        except gamehost.GamehostError as error:
            assert error.code != "plugin_error"


def rosters(data: bytes) -> None:
    with TemporaryDirectory() as folder, suppress(gamehost.GamehostError):
        path = Path(folder, "roster")
        path.write_bytes(data)
        read_roster(path, *find_game("poker"))


def records(data: bytes) -> None:
    with suppress(gamehost.GamehostError):
        record = Record(data, "fuzz")
        Playback(record).verify()


STARTING_POINTS = {
    protocol: [REQUESTS],
    moves: [b"bet $5\ncall\ndraw 10h, Ad\ntake widow\nswap Ah 2c\nreroll 135\nscore full house"],
    options: [b"hands=3\ndealer=none", b"rules=official"],
    rigs: ["Ah 10d T♠".encode(), b"6,6 1"],
    rosters: [b'# all\nA=casual\r\n"v2=node bot.js" # new\n', "random\n".encode("utf-16")],
    records: [path.read_bytes()[:1200] for path in SAMPLES.glob("*.record.jsonl")],
}


def main() -> None:
    targets = {target.__name__: target for target in STARTING_POINTS}
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(f"Name a target: {', '.join(targets)}.")
    target = targets[sys.argv[1]]
    with TemporaryDirectory() as corpus:
        for number, data in enumerate(STARTING_POINTS[target]):
            Path(corpus, str(number)).write_bytes(data)
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], target)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
