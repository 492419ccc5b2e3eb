"""Waiting for the others at a shared table, in words."""

from gamehost.core.errors import GamehostError
from gamehost.terminal.model.known_game import KnownGame, OpenReview
from gamehost.terminal.model.lobby import Lobby
from gamehost.terminal.model.phrases import talk_in
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.plain.dialogue import Dialogue


def wait_plainly(dialogue: Dialogue, settings: Settings, lobby: Lobby) -> None:
    if lobby.notes and not lobby.presence.begun:
        dialogue.say("\n".join(lobby.notes))
    said, heard = "", 0

    def has_changed() -> bool:
        return lobby.is_done() or lobby.status() not in ("", said) or len(lobby.talk()) > heard

    while not lobby.is_done():
        if (status := lobby.status()) not in ("", said):
            dialogue.say(f"{status}.")
            said = status
        if talk := lobby.talk()[heard:]:
            heard += len(talk)
            if settings.now.talk:
                dialogue.say("\n".join(talk))
        dialogue.talk_meanwhile(lobby.say, has_changed)
        lobby.visit.wait(has_changed)


def wants_another(
    dialogue: Dialogue, lobby: Lobby, game: KnownGame, review: OpenReview | None
) -> bool:
    """On a clock, the next game may begin without an answer."""
    prompt = f"Another game? Type yes or no{', or review' if review else ''}:"
    seat = game.first_feed().seat

    def has_changed() -> bool:
        return lobby.link() is not game.link or game.link.has_message()

    while lobby.link() is game.link:
        answer = dialogue.ask(prompt, has_changed)
        try:
            if talk := talk_in(answer, ()):
                lobby.say(talk)
            elif review and answer.lower() == "review":
                review(seat)
            elif answer:
                return answer.lower() in ("y", "yes")
        except GamehostError as error:
            dialogue.say(str(error))
        game.collect()
        dialogue.tell(game.first_feed())
    return True
