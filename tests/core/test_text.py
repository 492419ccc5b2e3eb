import unicodedata

import pytest

from gamehost import words
from gamehost.core.text import printable


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("  Draw 10H,t♦\t2♣\ufe0f ", ["draw", "Th", "Td", "2c"]),
        ("take-widow", ["take", "widow"]),
        ("raise $10", ["raise", "10"]),
        ("bet -5", ["bet", "-5"]),
        ("move 1-2 $x", ["move", "1-2", "$x"]),
    ],
)
def test_words(typed, expected):
    assert words(typed) == expected


def test_nothing_that_steers_a_terminal_is_printable():
    cleaned = printable("".join(map(chr, range(0x10000))))
    assert not {unicodedata.category(c) for c in cleaned} & {"Cc", "Cs", "Zl", "Zp"}
    steering = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    assert not {unicodedata.bidirectional(c) for c in cleaned} & steering
    assert printable("Zoë\x1b[2J\n♠", keep="\n") == "Zoë\\x1b[2J\n♠"
