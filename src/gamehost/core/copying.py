"""A quick deep copy of a game's state.

It gives what `copy.deepcopy` gives, and shares its memo. The usual containers and plain classes
take a short way, and everything else is handed to `deepcopy` itself.
"""

import copyreg
from collections.abc import Callable
from copy import deepcopy
from enum import Enum
from functools import partial
from types import FunctionType, MemberDescriptorType, NoneType
from typing import Any, TypeVar

from gamehost.core.luck import NEW_KEY

T = TypeVar("T")
Memo = dict[Any, Any]  # from the id of an original to its copy, as for `deepcopy`
Copier = Callable[[Any, Memo], Any]

# A bare `object()` is only ever a marker, which must stay the same one.
_IMMUTABLE = frozenset(
    {NoneType, bool, int, float, complex, str, bytes, range, type, object, FunctionType}
)
# A class that has its own of any of these decides for itself how it is copied.
_COPY_HOOKS = (
    "__new__",
    "__reduce__",
    "__reduce_ex__",
    "__getstate__",
    "__setstate__",
    "__getnewargs__",
    "__getnewargs_ex__",
)
_CANNOT_BE_MADE = 1 << 7  # Py_TPFLAGS_DISALLOW_INSTANTIATION, as on a generator or a lock


def copy_state(value: T, memo: Memo, new_key: bytes | None = None) -> T:
    """An independent copy, in which what was shared is still shared.

    `memo[id(part)] = other` puts `other` in the place of `part`. With `new_key`, every `Luck` in
    the copy starts afresh from that key, without a rig, and says nothing of the real luck to come.
    """
    if new_key is not None:
        memo[NEW_KEY] = new_key
    return _copy(value, memo)  # type: ignore[no-any-return]


def _copy(value: Any, memo: Memo) -> Any:
    if id(value) in memo:
        return memo[id(value)]
    return _COPIERS[type(value)](value, memo)


def _share(value: T, memo: Memo) -> T:
    return value


def _copy_list(value: list[Any], memo: Memo) -> list[Any]:
    twin = memo[id(value)] = value.copy()
    for item in value:
        if type(item) not in _IMMUTABLE:
            break
    else:
        return twin
    for index, item in enumerate(value):
        if type(item) not in _IMMUTABLE:
            twin[index] = _copy(item, memo)
    return twin


def _copy_dict(value: dict[Any, Any], memo: Memo) -> dict[Any, Any]:
    twin = memo[id(value)] = value.copy()
    for key, item in value.items():
        if type(key) not in _IMMUTABLE:
            twin.clear()
            twin.update((_copy(key, memo), _copy(item, memo)) for key, item in value.items())
            break
        if type(item) not in _IMMUTABLE:
            twin[key] = _copy(item, memo)
    return twin


def _copy_set(value: set[Any], memo: Memo) -> set[Any]:
    if _IMMUTABLE.issuperset(map(type, value)):
        twin = memo[id(value)] = value.copy()
        return twin
    twin = memo[id(value)] = set()
    twin.update([_copy(item, memo) for item in value])
    return twin


def _copy_tuple(value: tuple[Any, ...], memo: Memo) -> Any:
    if _IMMUTABLE.issuperset(map(type, value)):
        return value
    twin = tuple.__new__(type(value), [_copy(item, memo) for item in value])
    return memo.setdefault(id(value), twin)  # if it contains itself, it has been copied by now


def _copy_instance(value: Any, memo: Memo) -> Any:
    twin = memo[id(value)] = object.__new__(type(value))
    attributes = twin.__dict__
    attributes.update(value.__dict__)
    for name, item in value.__dict__.items():
        if type(item) not in _IMMUTABLE:
            attributes[name] = _copy(item, memo)
    return twin


def _copy_slots(slots: list[MemberDescriptorType], value: Any, memo: Memo) -> Any:
    twin = memo[id(value)] = object.__new__(type(value))
    for slot in slots:
        try:
            item = slot.__get__(value)
        except AttributeError:  # it was never set
            continue
        slot.__set__(twin, _copy(item, memo))
    return twin


def _copy_by_hook(value: Any, memo: Memo) -> Any:
    twin = memo[id(value)] = value.__deepcopy__(memo)
    return twin


def _choose_copier(kind: type) -> Copier:
    if issubclass(kind, Enum):
        return _share
    if hasattr(kind, "__deepcopy__") and not issubclass(kind, type):
        return _copy_by_hook
    has_dict = kind.__dictoffset__ != 0
    if issubclass(kind, tuple) and not has_dict and hasattr(kind, "_make"):
        return _copy_tuple
    members = [member for base in kind.__mro__[:-1] for member in vars(base).items()]
    has_hook = kind in copyreg.dispatch_table or any(name in _COPY_HOOKS for name, _ in members)
    slots = [member for _, member in members if type(member) is MemberDescriptorType]
    if has_hook or kind.__flags__ & _CANNOT_BE_MADE or (slots and has_dict):
        return deepcopy
    return _copy_instance if has_dict else partial(_copy_slots, slots)


class _Copiers(dict[type, Copier]):
    """How each type is copied, worked out when it is first met."""

    def __missing__(self, kind: type) -> Copier:
        copier = self[kind] = _choose_copier(kind)
        return copier


_COPIERS = _Copiers(dict.fromkeys(_IMMUTABLE, _share))
_COPIERS.update({list: _copy_list, dict: _copy_dict, set: _copy_set, tuple: _copy_tuple})
