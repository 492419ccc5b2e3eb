"""Stepping through a recorded game on the screens that it was played on."""

import sys

from rich.text import Text

from gamehost.terminal.desk import Desk
from gamehost.terminal.display import Display
from gamehost.terminal.reel import Reel
from gamehost.terminal.settings import Settings
from gamehost.widgets import Key

_JUMP = 10


def step_through(display: Display, settings: Settings, reel: Reel) -> None:
    desk = Desk(display, settings, reel.follower)
    desk.attended = False
    seats = len(reel.playback.setup.players)
    while True:
        desk.follower = reel.follower
        desk.standing = Text(reel.ending() if reel.is_at_end else "", "bold")
        controls = [
            Key("left right", "step", ""),
            Key("up down", f"by {_JUMP}", ""),
            Key("home end", "jump", ""),
            Key("enter space backspace pageup pagedown", "", ""),
            Key("tab", "seat" if seats > 1 else "", ""),
            Key("a", "hide" if reel.reveal else "all cards", ""),
            Key("escape", "leave", ""),
        ]
        status = f"Seat {reel.seat} · move {reel.move} of {len(reel.playback.moves)}"
        key = desk.ask(status, controls)
        reel.talk = settings.now.talk
        match key:
            case "escape":
                return
            case "tab" | "a":
                move, seat = reel.move, (reel.seat + (key == "tab")) % seats
                reel = Reel(reel.playback, seat, reel.reveal ^ (key == "a"))
                reel.talk = settings.now.talk
                reel.wind_to_move(move)
            case "home" | "end":
                reel.wind_to(0 if key == "home" else sys.maxsize)
            case _:
                stride = _JUMP if key in ("up", "down", "pageup", "pagedown") else 1
                is_back = key in ("left", "backspace", "up", "pageup")
                reel.wind_to(reel.stop + (-stride if is_back else stride))
