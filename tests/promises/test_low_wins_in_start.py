"""The protocol's `low_wins`, which is absent unless it is true."""

from support.commands import gamehost, json_lines
from support.pty_games import countdown


def test_start_says_when_the_lowest_score_wins(tmp_path):
    low = "Countdown.api_version, Countdown.low_wins = 3, True\n"
    starts = [
        json_lines(gamehost("serve", "countdown", env=countdown(tmp_path / site, extra)).stdout)[1]
        for site, extra in (("low", low), ("high", ""))
    ]
    assert starts[0]["low_wins"] is True and "low_wins" not in starts[1]
