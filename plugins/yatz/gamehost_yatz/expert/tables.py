"""The solved tables as they are stored in the package."""

import zlib
from functools import cache
from pathlib import Path

import numpy as np

from gamehost_yatz.expert.cards import TABLE_SHAPE
from gamehost_yatz.expert.dice import Values
from gamehost_yatz.scoring import RuleSet

DIGITS = 4  # decimals of a point that are kept
_HEADER = b"yatz table 1\n"
_WHOLE = np.dtype("<i4")


def table_path(rules: RuleSet) -> Path:
    return Path(__file__).with_name("data") / f"{rules}.bin"


@cache
def load(rules: RuleSet) -> Values:
    return unpack(table_path(rules).read_bytes())


def pack(table: Values) -> bytes:
    """Neighbouring subtotals differ little, so their steps compress well, byte place by place."""
    steps = np.diff(np.rint(table * 10**DIGITS), prepend=0).astype(_WHOLE)
    places = steps.view(np.uint8).reshape(-1, _WHOLE.itemsize).T
    return _HEADER + zlib.compress(places.tobytes(), level=9)


def unpack(packed: bytes) -> Values:
    if not packed.startswith(_HEADER):
        raise ValueError("this is not a table of the version that the Yatz expert reads")
    places = np.frombuffer(zlib.decompress(packed[len(_HEADER) :]), np.uint8)
    steps = np.stack(np.split(places, _WHOLE.itemsize), axis=1).view(_WHOLE)
    table = steps.reshape(TABLE_SHAPE).cumsum(axis=-1, dtype=np.float64)
    table /= 10**DIGITS
    return table
