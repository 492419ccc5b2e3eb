"""What programs may rely on of `search`. Which move it makes is not promised: it may improve."""

import pytest

import gamehost


@pytest.mark.parametrize("game", ["commerce", "poker", "yatz"])
def test_each_bundled_game_has_a_bot_named_search(game):
    table = gamehost.new(game, seed=1)
    assert table.ask("search") in table.legal


def test_a_search_is_a_bot_and_an_adviser():
    search = gamehost.Search(budget=100)

    def bot(turn):
        hint = search.hint(turn)
        assert {move for move, _ in hint.moves} <= set(turn.legal)
        assert hint.measure.startswith("estimated")
        assert hint.noise >= 0
        return search(turn)

    assert gamehost.run("poker", [bot, search], options={"hands": 2}, seed=1).reason == "finished"
