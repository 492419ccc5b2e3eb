"""Stepping through a recorded game on the screens that it was played on."""

import sys
from dataclasses import replace

from rich.text import Text

from gamehost.records.format import MoveLine
from gamehost.terminal.model.scenes import Scenes
from gamehost.terminal.screen.seat_screen import SeatScreen
from gamehost.widgets import Key

_JUMP = 10


class ReplayScreen(SeatScreen):
    def step_through(self, scenes: Scenes) -> None:
        seats = len(scenes.setup.players)
        moves = sum(isinstance(line, MoveLine) for line in scenes.moves)
        while True:
            self.feed = scenes.feed
            self.standing = Text(scenes.ending() if scenes.is_at_end else "", "bold")
            controls = [
                Key("left right", "step", ""),
                Key("up down", f"by {_JUMP}", ""),
                Key("home end", "jump", ""),
                Key("enter space backspace pageup pagedown", "", ""),
                Key("tab", "seat" if seats > 1 else "", ""),
                Key("a", "hide" if scenes.reveal else "all cards", ""),
                Key("escape", "leave", ""),
            ]
            status = f"Seat {scenes.seat} · move {scenes.move} of {moves}"
            key = self.ask(status, controls)
            scenes.feed.talk = self._settings.now.talk
            match key:
                case "escape":
                    return
                case "tab" | "a":
                    move, seat = scenes.move, (scenes.seat + (key == "tab")) % seats
                    scenes = replace(scenes, seat=seat, reveal=scenes.reveal ^ (key == "a"))
                    scenes.feed.talk = self._settings.now.talk
                    while scenes.move < move:
                        scenes.wind_to(scenes.stop + 1)
                case "home" | "end":
                    scenes.wind_to(0 if key == "home" else sys.maxsize)
                case _:
                    stride = _JUMP if key in ("up", "down", "pageup", "pagedown") else 1
                    is_back = key in ("left", "backspace", "up", "pageup")
                    scenes.wind_to(scenes.stop + (-stride if is_back else stride))
