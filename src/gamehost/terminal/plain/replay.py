"""A recorded game, told in words."""

from gamehost.terminal.model.replay_cursor import ReplayCursor
from gamehost.terminal.plain.dialogue import Dialogue


def tell_replay(dialogue: Dialogue, cursor: ReplayCursor) -> None:
    setup = cursor.playback.setup
    names = []
    for seat, player in enumerate(setup.players):
        name = cursor.feed.name(seat)
        names.append(f"{name} ({player.name})" if player.is_bot and name != player.name else name)
    seen = "with all cards up" if cursor.reveal else f"as seen from seat {cursor.seat}"
    dialogue.say(f"{setup.title}, {seen}. Players: {', '.join(names)}.")
    dialogue.describe(cursor.feed)
    dialogue.say(cursor.ending())
