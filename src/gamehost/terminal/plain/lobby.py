"""Waiting for the others at a shared table, in words."""

from gamehost.terminal.model.live_game import LiveGame
from gamehost.terminal.model.lobby import Lobby
from gamehost.terminal.plain.dialogue import Dialogue


def wait_plainly(dialogue: Dialogue, lobby: Lobby) -> None:
    if lobby.notes and not lobby.presence.begun:
        dialogue.say("\n".join(lobby.notes))
    said = ""
    while not lobby.is_done():
        if (status := lobby.status()) not in ("", said):
            dialogue.say(f"{status}.")
            said = status
        lobby.visit.wait(lambda: lobby.is_done() or lobby.status() not in ("", said))  # noqa: B023


def wants_another(dialogue: Dialogue, lobby: Lobby, game: LiveGame) -> bool:
    """On a clock, the next game may begin without an answer."""
    while lobby.link() is game.link:
        if answer := dialogue.ask("Another game? Type yes or no:"):
            return answer.lower() in ("y", "yes")
        game.collect()
        dialogue.tell(game.first_feed())
    return True
