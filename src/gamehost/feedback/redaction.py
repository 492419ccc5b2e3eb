"""Taking the teacher's secrets out of what a bot or the host has said."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import gettempdir

from gamehost.arena.run.settings import RunSettings
from gamehost.arena.stored_paths import path_as_text
from gamehost.core.text import printable

_SHORTEST_SEED = 6  # characters; a shorter one would be found in any figure


class Redaction:
    """`names` has each player's public name, and `own` the folder that the reader's bot ran in."""

    def __init__(
        self, settings: RunSettings, run: Path, names: Mapping[str, str], own: str | None
    ) -> None:
        league = settings.league
        places = [run.resolve(), Path.home(), Path.cwd(), Path(__file__), Path(gettempdir(), "x")]
        stored = [sys.prefix, sys.base_prefix, settings.working_folder, league and league.entries]
        places += [Path(folder) for folder in stored if folder]
        folders = {folder for place in places for folder in (place, *place.parents)}
        private = [f for f in folders if len(f.parts) > 2 or f == Path.home() != f.parent]
        private = [folder for folder in private if not folder.is_relative_to("/usr/local")]
        self._public = {
            text: "..." for f in private for text in (str(f), repr(str(f))[1:-1], path_as_text(f))
        }
        if own:
            self._public |= dict.fromkeys([own, str(Path(own))], ".")
        self._public |= {
            name: public for name, public in names.items() if printable(name) != public
        }
        if len(settings.seed) >= _SHORTEST_SEED:
            self._public[settings.seed] = "[seed]"
        longest_first = sorted(self._public, key=len, reverse=True)
        self._secret = re.compile("|".join(map(re.escape, longest_first)))

    def __call__(self, text: str) -> str:
        """It is safe to print on a terminal, too."""
        public = self._secret.sub(lambda found: self._public[found[0]], text)
        return printable(public.replace("\r\n", "\n"), keep="\n\t")
