"""Stepping through a recorded game on the screens that it was played on."""

import sys

from rich.text import Text

from gamehost.terminal.model.replay_cursor import ReplayCursor
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.screen.seat_screen import SeatScreen
from gamehost.terminal.toolkit.display import Display
from gamehost.widgets import Key

_JUMP = 10


def step_through(display: Display, settings: Settings, cursor: ReplayCursor) -> None:
    seat_screen = SeatScreen(display, settings, cursor.feed)
    seat_screen.attended = False
    seats = len(cursor.playback.setup.players)
    while True:
        seat_screen.feed = cursor.feed
        seat_screen.standing = Text(cursor.ending() if cursor.is_at_end else "", "bold")
        controls = [
            Key("left right", "step", ""),
            Key("up down", f"by {_JUMP}", ""),
            Key("home end", "jump", ""),
            Key("enter space backspace pageup pagedown", "", ""),
            Key("tab", "seat" if seats > 1 else "", ""),
            Key("a", "hide" if cursor.reveal else "all cards", ""),
            Key("escape", "leave", ""),
        ]
        status = f"Seat {cursor.seat} · move {cursor.move} of {cursor.playback.loop.move_count}"
        key = seat_screen.ask(status, controls)
        cursor.talk = settings.now.talk
        match key:
            case "escape":
                return
            case "tab" | "a":
                move, seat = cursor.move, (cursor.seat + (key == "tab")) % seats
                cursor = ReplayCursor(
                    cursor.playback, seat, cursor.reveal ^ (key == "a"), answers=cursor.answers
                )
                cursor.talk = settings.now.talk
                cursor.wind_to_move(move)
            case "home" | "end":
                cursor.wind_to(0 if key == "home" else sys.maxsize)
            case _:
                stride = _JUMP if key in ("up", "down", "pageup", "pagedown") else 1
                is_back = key in ("left", "backspace", "up", "pageup")
                cursor.wind_to(cursor.stop + (-stride if is_back else stride))
