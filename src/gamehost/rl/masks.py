"""The mask of the legal moves' actions, checked once and then shared by every game."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamehost.core.errors import PluginError
from gamehost.core.text import quoted

Mask = NDArray[np.bool_]

_MOST_KEPT_FLAGS = 1 << 20  # in all the masks of one size
_WHOLE_NUMBERS = (int, np.integer)


class Masks(NamedTuple):
    """One read-only mask in both its types, since a copy is quicker than a conversion."""

    as_bool: Mask
    as_int8: NDArray[np.int8]


_kept: defaultdict[int, dict[tuple[int, ...], Masks]] = defaultdict(dict)  # by size


def masks_of(size: int, actions: tuple[int, ...], legal: Sequence[str]) -> Masks:
    """`actions` are those that an encoding gave to the moves in `legal`."""
    kept = _kept[size]
    try:
        return kept[actions]
    except (KeyError, TypeError):  # a faulty encoding's action may not be hashable
        pass
    flags = _checked_flags(size, actions, legal)
    masks = Masks(np.frombuffer(flags, np.bool_), np.frombuffer(flags, np.int8))
    if (len(kept) + 1) * size <= _MOST_KEPT_FLAGS:
        kept[actions] = masks
    return masks


def _checked_flags(size: int, actions: tuple[int, ...], legal: Sequence[str]) -> bytes:
    flags = bytearray(size)
    for action, move in zip(actions, legal, strict=True):
        if not (isinstance(action, _WHOLE_NUMBERS) and 0 <= action < size):
            raise PluginError(
                f"The encoding gives {quoted(move)} the action {action!r}, "
                f"which is not a whole number from 0 to {size - 1}."
            )
        if flags[action]:
            raise PluginError(
                f"The encoding gives action {action} to both "
                f"{quoted(legal[actions.index(action)])} and {quoted(move)}. "
                "Each legal move needs an action of its own."
            )
        flags[action] = True
    return bytes(flags)
