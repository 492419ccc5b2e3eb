"""Redraw the manual's pictures from the running program: python -m docs.pictures.draw"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from docs.pictures.svg import to_svg
from tests.support.pty_console import DOWN, ENTER, LEFT, Console

# Each picture's arguments, the keys to press (a slash is Enter), and what shows after the last one.
SCENES = {
    "commerce": (
        "commerce casual casual casual --seed 344",
        f"/{DOWN}23233{LEFT}",
        "That makes: tricon",
    ),
    "poker": ("poker casual --seed 1", "//5b345/", "B raise"),
    "yatz": (
        "yatz casual --seed 3",
        "/125/5/12/1345/234/9//11/125/12/6/2345/345/13/245/245/1/145",
        "total 154.*5 off",
    ),
    "review": ("yatz --seed 3", "/125/5/12/1345/234/9/" + "//" * 11 + "v/", "Better: "),
}
_READY = r"I hint|Enter (go on|deal|leave|mistakes)"


def draw(name: str, arguments: str, keys: str, at_last: str) -> None:
    with (
        TemporaryDirectory() as home,
        Console("play", *arguments.split(), env={"GAMEHOST_HOME": home}) as console,
    ):
        for key in re.findall(r"\x1b\[.|.", keys):  # a key typed ahead would answer nothing
            console.wait_until(lambda: re.search(_READY, console.key_bar))
            console.press(key.replace("/", ENTER), "")
        console.wait_until(lambda: re.search(at_last, console.text, re.DOTALL))
        path = Path(__file__).with_name(f"{name}.svg")
        path.write_text(to_svg(console.screen), encoding="utf-8")
        print(f"Drew {path.name}.")


def main() -> None:
    for name, scene in SCENES.items():
        draw(name, *scene)


if __name__ == "__main__":
    main()
