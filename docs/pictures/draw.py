"""Redraw the picture of each game from the running program: python -m docs.pictures.draw"""

from pathlib import Path
from tempfile import TemporaryDirectory

from docs.pictures.svg import to_svg
from tests.support.pty_console import ENTER, RIGHT, Console

# Each game's arguments, and then keys, each with the words that show that it has been dealt with.
SCENES = {
    "commerce": (
        "casual casual casual --seed 12 -o dealer=1",
        [(ENTER + ENTER, "You took"), ("", "Your move"), (RIGHT + ENTER + RIGHT, "That makes")],
    ),
    "poker": (
        "casual --seed 1",
        [(ENTER + ENTER + "5b", "mark to throw"), ("145" + ENTER, "C call")],
    ),
    "yatz": (
        "casual --seed 1",
        [(ENTER * 12, "total"), ("", "Your move"), ("14", "4 off")],
    ),
}


def main() -> None:
    for game, (arguments, steps) in SCENES.items():
        with (
            TemporaryDirectory() as home,
            Console("play", game, *arguments.split(), env={"GAMEHOST_HOME": home}) as console,
        ):
            console.wait("Enter")
            for keys, then in steps:
                console.send(keys)
                console.wait(then)
            path = Path(__file__).with_name(f"{game}.svg")
            path.write_text(to_svg(console.screen), encoding="utf-8")
            print(console.text)


if __name__ == "__main__":
    main()
