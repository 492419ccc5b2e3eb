"""Seeds, and the keys and further seeds that come from them."""

import os
from hashlib import blake2b

from gamehost.core.text import valid_text


def settle_seed(seed: str | int | None) -> str:
    """The seed as text: an integer stands for its digits, and None for 128 random bits."""
    return os.urandom(16).hex() if seed is None else valid_text(str(seed))


def derive_key(seed: str, purpose: str) -> bytes:
    """16 bytes that say nothing about the seed, or about its keys for other purposes."""
    return blake2b(f"{purpose}\0{seed}".encode(), digest_size=16).digest()


def nth_seed(seed: str, index: int) -> str:
    """The seed for one of several games. The first, number 0, uses the seed itself."""
    return derive_key(seed, f"game {index}").hex() if index else seed
