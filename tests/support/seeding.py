"""A test of `play` must not pass or fail by the luck of the deal."""

from collections.abc import Iterable


def seeded(arguments: Iterable[object]) -> list[str]:
    """The arguments as text. A new game of `play` gets a seed, if they give none."""
    words = [str(argument) for argument in arguments]
    seedless = ("--seed", "--resume", "--daily", "--drill")
    if words[:1] == ["play"] and not any(word.startswith(seedless) for word in words):
        words[1:1] = ["--seed", "test"]
    return words
