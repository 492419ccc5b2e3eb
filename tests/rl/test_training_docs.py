"""The code in docs/training.md runs, and its encoding is the Connect Four example's."""

import gamehost.rl
from gamehost_connect_four import ConnectFour
from support.pages import code_blocks


def test_the_pages_code_runs_and_its_encoding_is_the_examples(capsys):
    names = {}
    exec("\n".join(code_blocks("training.md", "python")), names)
    assert "PlayerResult(name='choose'" in capsys.readouterr().out

    documented = type("Documented", (ConnectFour,), {"encoding": names["ConnectFourEncoding"]})
    for game in (ConnectFour, documented):
        batch = gamehost.rl.batch(game, 1)
        for column in (0, 6, 0):
            batch.step([column])
        assert batch.observation[0].nonzero()[0].tolist() == [41, 42 + 28, 42 + 35]
