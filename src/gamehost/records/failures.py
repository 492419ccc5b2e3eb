"""The record of a game whose own code failed, from which its author can repeat the failure."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b
from io import BytesIO
from pathlib import Path

from gamehost.core.errors import GamehostError, PluginError
from gamehost.core.files import replace_file
from gamehost.core.game_loop import GameLoop
from gamehost.core.setup import Setup
from gamehost.records.paths import file_stem, home_folder, shell_word
from gamehost.records.recorder import Recorder


def keep_failure(
    setup: Setup, moves: Iterable[str], error: PluginError, folder: Path | None = None
) -> str:
    """Store the accepted `moves` and the one that failed. Returns how to repeat it, in words."""
    file = BytesIO()
    recorder = Recorder(file, on_failure=lambda cause: None)
    recorder.header(setup)
    with suppress(GamehostError):  # the failure may come before the last move
        loop = GameLoop(setup, recorder)
        for move in moves:
            loop.play(move)
        if error.move is not None:
            recorder.moved(loop.table.turn or 0, error.move, None)
    data = file.getvalue()
    folder = folder or home_folder() / "failures"
    path = folder / f"{file_stem(setup.name)}-{blake2b(data, digest_size=4).hexdigest()}.jsonl"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        replace_file(path, data)
    except OSError as problem:
        return f"Its record cannot be saved in {folder}: {problem.strerror}."
    return f"To repeat the failure: gamehost replay {shell_word(path)} --reveal --plain --debug"
