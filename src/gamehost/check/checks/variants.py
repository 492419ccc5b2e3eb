"""What a subclass of a game inherits that was written for its parent's rules."""

from collections.abc import Iterator
from inspect import isabstract

from gamehost.core.game import Game, rules_text
from gamehost.core.parts import NEWER_MEMBERS, member_of

_RULES = {"setup", "legal", "play", "scores", "teams", "low_wins"}
_NO_RULES = {*vars(Game), *NEWER_MEMBERS} - _RULES  # any other name is a helper of the rules


def variant_notes(game: type[Game]) -> Iterator[str]:
    own: set[str] = set()
    for base in game.__mro__:
        if issubclass(base, Game) and not isabstract(base):
            changed = sorted(
                name for name in own - _NO_RULES if name in _RULES or hasattr(base, name)
            )
            if changed and (inherited := list(_inherited(game, base))):
                yield (
                    f"It changes {', '.join(f'`{name}`' for name in changed)}, but keeps what was "
                    f"written for {base.__name__}'s rules: {', '.join(inherited)}. "
                    "Replace or drop what no longer fits."
                )
                return
        own.update(name for name in vars(base) if not name.startswith("__"))


def _inherited(game: type[Game], parent: type[Game]) -> Iterator[str]:
    yield from (
        f"the bot `{name}`" for name, bot in parent.bots.items() if game.bots.get(name) == bot
    )
    if game.adviser is not None and game.adviser == parent.adviser:
        yield "the adviser"
    for name in ("encoding", "estimate"):
        if member_of(game, name) is not None and member_of(game, name) == member_of(parent, name):
            yield f"the {name}"
    if game.rules and rules_text(game) == rules_text(parent):
        yield "the text of the rules (with api_version = 3, its own docstring is that)"
