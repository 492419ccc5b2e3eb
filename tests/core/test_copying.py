"""The quick copier, held to what pickle sees: the same values, shared in the same way."""

import copy
import enum
import io
import pickle
import random
import threading
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from fractions import Fraction
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest

from gamehost.core.copying import copy_state
from gamehost.core.luck import Luck, Rig

KEY, OTHER_KEY, NEW_KEY = b"a" * 16, b"b" * 16, b"c" * 16


class Suit(enum.Enum):
    SPADES = 1


class Pair(NamedTuple):
    first: object
    second: object


@dataclass
class Box:
    content: object = None


@dataclass(frozen=True)
class Frozen:
    content: object


@dataclass(slots=True)
class Slotted:
    content: object
    unset: object = field(init=False, repr=False, compare=False)


class Hidden:
    __slots__ = ("__content",)

    def __init__(self, content):
        self.__content = content


class Mixed(Hidden):
    def __init__(self, content):
        super().__init__(content)
        self.again = content


class Pile(list):
    def __init__(self, content):
        super().__init__([content])
        self.top = content


class OwnCopy(Box):
    def __deepcopy__(self, memo):
        twin = memo[id(self)] = OwnCopy()
        twin.content = copy.deepcopy(self.content, memo)
        return twin


class Piece:
    def __init__(self, content):
        self.content = content


def in_array(content):
    array = np.empty(1, dtype=object)
    array[0] = content
    return array


WRAPPERS = {
    "list": lambda content: [1, content],
    "tuple": lambda content: ("a", content),
    "dict": lambda content: {"a": content, 2: None},
    "dict key": lambda content: {"a": [], Piece(content): content},
    "set": lambda content: {Piece(content)},
    "frozenset": lambda content: frozenset([Piece(content)]),
    "deque": lambda content: deque([content], maxlen=3),
    "defaultdict": lambda content: defaultdict(list, a=content),
    "ordered dict": lambda content: OrderedDict(a=content),
    "namespace": lambda content: SimpleNamespace(a=content),
    "named tuple": lambda content: Pair(Suit.SPADES, content),
    "dataclass": Box,
    "frozen": Frozen,
    "slots": Slotted,
    "private slots": Hidden,
    "slots and dict": Mixed,
    "list subclass": Pile,
    "own deepcopy": OwnCopy,
    "numpy": in_array,
}
MUTABLE = (list, dict, set, deque, bytearray, np.ndarray, Box, Piece, Hidden, Slotted, Luck)


def walk(value, kinds=MUTABLE):
    """The shape of `value`, with its objects of these kinds in the order they are met."""
    met = []

    class Walker(pickle.Pickler):
        def persistent_id(self, part):
            if isinstance(part, kinds):
                met.append(part)

    stream = io.BytesIO()
    Walker(stream).dump(value)
    return stream.getvalue(), met


def assert_is_copy(twin, original):
    (shape, parts), (twin_shape, twin_parts) = walk(original), walk(twin)
    assert twin_shape == shape
    assert not set(map(id, parts)) & set(map(id, twin_parts))


@pytest.mark.parametrize("name", WRAPPERS)
def test_what_is_shared_stays_shared_and_a_cycle_stays_a_cycle(name):
    inner = [1]
    state = [WRAPPERS[name](inner), inner, WRAPPERS[name](inner)]
    inner.append(state)
    twin = copy_state(state, {})
    assert_is_copy(twin, state)
    assert twin[1][1] is twin


def test_tangles_of_every_container():
    chance = random.Random(1)
    # deepcopy itself makes two of these when it enters a cycle through them.
    doubled = ("set", "frozenset", "named tuple", "numpy")
    wrappers = [wrap for name, wrap in WRAPPERS.items() if name not in doubled]
    for _ in range(300):
        lists = [[number] for number in range(3)]
        parts = lists.copy()
        for wrap in chance.choices(wrappers, k=8):
            parts.append(wrap(chance.choice(parts)))
        for inner in lists:
            inner.append(chance.choice(parts))
        assert_is_copy(copy_state(lists, {}), lists)


def test_a_tuple_that_contains_itself():
    state = ([],)
    state[0].append(state)
    twin = copy_state(state, {})
    assert twin[0][0] is twin is not state


def test_library_values():
    state = [np.arange(6).reshape(2, 3), Counter("aab"), bytearray(b"ab"), {1, 2}, Fraction(1, 3)]
    assert_is_copy(copy_state(state, {}), state)
    chance = random.Random(1)
    assert copy_state(chance, {}).random() == chance.random()


def test_markers_classes_and_functions_keep_their_identity():
    state = [object(), Suit.SPADES, Suit, Box, len, in_array]
    assert list(map(id, copy_state(state, {}))) == list(map(id, state))


def test_a_bound_method_follows_its_object():
    box = OwnCopy([])
    twin, method = copy_state([box, box.__deepcopy__], {})
    assert method.__self__ is twin is not box


def test_the_memo_puts_one_part_in_the_place_of_another():
    part, other = [1], [2]
    twin = copy_state([Box(part), deque([part])], {id(part): other})
    assert twin[0].content is twin[1][0] is other


@pytest.mark.parametrize("value", [(n for n in "ab"), threading.Lock()], ids=["generator", "lock"])
def test_what_cannot_be_copied_is_named(value):
    with pytest.raises(TypeError, match=f"cannot pickle .*{type(value).__name__}"):
        copy_state([value], {})


@pytest.mark.parametrize("used", [0, 1, 63, 64, 65, 200])
def test_a_copy_has_the_same_luck_to_come(used):
    luck = Luck(KEY, None)
    luck.roll(used, 256)
    twin = copy_state(luck, {})
    second = copy_state(twin, {})
    expected = Luck(KEY, None).roll(used + 100, 256)[used:]
    assert twin.roll(100, 256) == second.roll(100, 256) == luck.roll(100, 256) == expected


def test_the_streams_of_a_copy_share_a_rig_of_their_own():
    luck = Luck(KEY, Rig([1, 2, 3]))
    twin, stream = copy_state([luck, luck.stream("a")], {})
    assert twin.roll(1) + stream.roll(2) == luck.roll(3) == [1, 2, 3]


@pytest.mark.parametrize("name", WRAPPERS)
def test_new_luck_reaches_a_stream_wherever_it_is_kept(name):
    for key, used in ((KEY, 0), (OTHER_KEY, 70)):
        stream = Luck(key, Rig([6] * 100)).stream("hand 1")
        stream.roll(used)
        _, (twin, *_) = walk(copy_state(WRAPPERS[name](stream), {}, NEW_KEY), Luck)
        assert twin.roll(20) == Luck(NEW_KEY, None).stream("hand 1").roll(20)
