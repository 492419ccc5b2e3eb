"""The names of a site's pages, and telling them from the user's own files in its folder."""

import re
from pathlib import Path
from unicodedata import normalize

from gamehost.arena.stored_paths import short_digest
from gamehost.core.errors import UsageError
from gamehost.core.files import replace_file

INDEX = "index.html"

_MARK = b'<meta name="generator" content="gamehost">'
_OWN_NAME = re.compile(rb'<meta name="page" content="(.*?)">')
_NUMBERED = re.compile(r"(player|game)-\d+\.html")


def player_page(name: str) -> str:
    """It depends on nothing but the name, and differs from any other's even where case does not."""
    if re.fullmatch("[a-z][a-z0-9_]{0,39}", name):
        return f"player-{name}.html"
    words = re.findall(
        "[a-z0-9]+", normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    )
    return f"player-{'-'.join(words)[:40]}-{short_digest(name)}.html"


def own_pages(site: Path) -> set[str]:
    """Each page holds its own name, so a copy of one is the user's."""
    paths = [site / INDEX, *site.glob("player-*.html"), *site.glob("game-*.html")]
    pages = {path.name: path for path in paths if path.is_file() and not path.is_symlink()}
    index = pages[INDEX].read_bytes() if INDEX in pages else b""
    own = set()
    for name, path in pages.items():
        with path.open("rb") as file:
            head = file.read(1000)
        if stated := _OWN_NAME.search(head):
            is_in_place = stated[1] == name.encode(errors="replace")
        else:  # an earlier release numbered its pages, and its first page led to them
            is_in_place = name == INDEX or bool(
                _NUMBERED.fullmatch(name) and f'"{name}"'.encode() in index
            )
        if _MARK in head and is_in_place:
            own.add(name)
    return own


def replace_pages(site: Path, own: set[str], pages: dict[str, str]) -> None:
    """Nothing is written if any page would take the place of a file that is not `own`."""
    for path in (site / name for name in sorted(pages.keys() - own)):
        if path.exists() or path.is_symlink():
            raise UsageError(f"{path} is not gamehost's. Move it, or give --html another folder.")
    site.mkdir(parents=True, exist_ok=True)
    for name, page in pages.items():
        replace_file(site / name, page.encode(errors="replace"))
    for name in own - pages.keys():
        (site / name).unlink()
