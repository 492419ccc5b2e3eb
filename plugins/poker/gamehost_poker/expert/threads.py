"""Keeps numpy's matrix products on one thread during a move, and only then."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import RLock

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)
_lock = RLock()  # the setting is the whole process's, so two moves must not restore it in turn


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The products are small, so more threads would only spin."""
    with _lock, _controller().limit(limits=1, user_api="blas"):
        yield
