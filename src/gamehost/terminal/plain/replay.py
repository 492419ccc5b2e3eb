"""A recorded game, told in words."""

from gamehost.terminal.model.scenes import Scenes
from gamehost.terminal.plain.dialogue import Dialogue


def tell_replay(dialogue: Dialogue, scenes: Scenes) -> None:
    setup = scenes.setup
    names = []
    for seat, player in enumerate(setup.players):
        name = scenes.feed.name(seat)
        names.append(f"{name} ({player.name})" if player.is_bot and name != player.name else name)
    seen = "with all cards up" if scenes.reveal else f"as seen from seat {scenes.seat}"
    dialogue.say(f"{setup.title}, {seen}. Players: {', '.join(names)}.")
    while not scenes.is_at_end:
        scenes.step()
    dialogue.say(scenes.feed.retell())
    dialogue.say(scenes.ending())
