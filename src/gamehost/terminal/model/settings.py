"""The choices that are remembered from one game to the next."""

from collections.abc import Callable
from typing import Any

import msgspec

from gamehost.core.files import replace_file
from gamehost.core.jsonline import UNREADABLE
from gamehost.core.limits import MAX_LINE_BYTES
from gamehost.core.text import as_utf8
from gamehost.records.paths import home_folder

SETTINGS_FORMAT = 1


class Choices(msgspec.Struct):
    """The fields of settings.json."""

    format: int = SETTINGS_FORMAT
    sound: bool = True
    talk: bool = True
    introduced: list[str] = []  # games whose opening screen has been shown
    tipped: list[str] = []  # such as "poker call": choices whose word of help has been shown
    dismissed: list[str] = []  # games that are not offered under "Go on"
    # What the menu was last told.
    last_game: str = ""
    names: list[str] = []  # the person's own, and then their friends'
    answers: dict[str, dict[str, str]] = {}  # for each game, by question, if not the usual ones


_ALWAYS_STORED = {"format": SETTINGS_FORMAT, "sound": True, "talk": True, "introduced": []}


class Settings:
    """Trouble with the file is a warning, given once. The choices still hold for this run."""

    def __init__(self, warn: Callable[[str], None], is_stored: bool = True) -> None:
        """Unless `is_stored`, as a guest's are not, the file is neither read nor written."""
        self._is_stored = is_stored
        self._path = home_folder() / "settings.json"
        self._warn = warn
        self._warned = False
        self.now = msgspec.convert(self._read() or {}, Choices)

    def change(self, **changes: Any) -> None:
        """The file is read again first, since another game may have changed it."""
        self.now = msgspec.structs.replace(self.now, **changes)
        if (stored := self._read()) is None:
            return
        data = msgspec.json.encode(_ALWAYS_STORED | stored | changes)
        folder = self._path.parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
            replace_file(self._path, msgspec.json.format(data) + b"\n")
        except OSError as error:
            self._complain(f"Settings cannot be saved in {folder}: {error.strerror}.")

    def _read(self) -> dict[str, Any] | None:
        """None if the file is not ours to change."""
        if not self._is_stored:
            return None
        try:
            with self._path.open("rb") as file:
                saved = as_utf8(file.read(MAX_LINE_BYTES))
            stored = msgspec.json.decode(saved, type=dict[str, Any])
            if (version := stored.get("format", SETTINGS_FORMAT)) != SETTINGS_FORMAT:
                self._complain(f"{self._path} is in format {version}, and is left as it is.")
                return None
            msgspec.convert(stored, Choices)
        except OSError:
            return {}
        except UNREADABLE as error:
            self._complain(f"{self._path} is damaged ({error}), so the defaults are used.")
            return {}
        return stored

    def _complain(self, problem: str) -> None:
        if not self._warned:
            self._warned = True
            self._warn(problem)
