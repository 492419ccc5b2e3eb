"""What every expert and its hints must do, checked through the real protocol."""

from msgspec.structs import replace

from support.client import Client


def ask_hint(client):
    """The hint's (move, value) pairs, best first."""
    hint, _ = client.send({"op": "hint"})
    assert hint["type"] == "hint", hint
    return [(entry["move"], entry["value"]) for entry in hint["moves"]]


def assert_hints_change_nothing(*serve_arguments):
    """Follow the hints through a seeded game, and make the same moves again without asking."""
    moves, prompts = [], []
    with Client(*serve_arguments) as asking:
        while asking.prompt and asking.prompt["type"] == "turn":
            prompts.append(asking.prompt)
            hint = ask_hint(asking)
            assert ask_hint(asking) == hint
            moves.append(hint[0][0])
            asking.move(moves[-1])
        end = asking.play_on()
    assert moves
    with Client(*serve_arguments) as silent:
        for prompt, move in zip(prompts, moves, strict=True):
            assert silent.prompt == prompt
            silent.move(move)
        assert silent.play_on() == end


def spelled_out(hint):
    """The hint as data that can be compared, with what it says against every move."""
    return replace(hint, against=None), [hint.against(move) for move, _ in hint.moves]
