"""An agent's seat: one protocol session, whose answers come as fields and in plain mode's words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec

from gamehost.core.errors import GamehostError
from gamehost.core.game_loop import GameLoop
from gamehost.core.jsonline import json_line
from gamehost.core.text import printable, valid_text
from gamehost.hosting.link import Link
from gamehost.hosting.started_game import GameSupplies
from gamehost.registry.catalog import find_bot_name, find_game
from gamehost.server.session import Session
from gamehost.terminal.model.known_game import KnownGame
from gamehost.terminal.plain.play import position_words

Fields = dict[str, Any]


class Answer(NamedTuple):
    fields: Fields
    text: str


class AgentSeat:
    """A refusal raises `GamehostError`, and changes nothing unless the game's own code failed."""

    def __init__(self, supplies: GameSupplies, seed: str) -> None:
        self._session = Session(supplies, seed=seed, watch=self._watch)
        self._position: Answer | None = None

    @contextmanager
    def opened(self) -> Iterator[None]:
        with self._session:
            list(self._session.open())
            yield

    def games(self) -> Answer:
        fields = self._ask({"op": "games"}, "games")
        lines = [
            f"{game['name']}: {game['summary']} Bots: {', '.join(game['bots'])}."
            for game in fields["games"]
        ]
        return Answer(fields, "\n".join(lines))

    def rules(self, game: str) -> Answer:
        fields = self._ask({"op": "rules", "game": game}, "rules")
        return Answer(fields, fields["text"])

    def new_game(self, game: str, opponents: Sequence[str], options: Fields) -> Answer:
        name, rules = find_game(valid_text(game))
        players = ["client", *(find_bot_name(name, rules, bot.strip()) for bot in opponents)]
        return self._go_on({"op": "new", "game": name, "players": players, "options": options})

    def move(self, move: str) -> Answer:
        self._need_a_turn()
        return self._go_on({"move": move})

    def look(self) -> Answer:
        if self._position is None:
            raise GamehostError("No game is on. Start one with new_game.")
        return self._position

    def hint(self) -> Answer:
        self._need_a_turn()
        fields = self._ask({"op": "hint"}, "hint")
        best = f"The best move: {fields['moves'][0]['move']}."
        return Answer(fields, f"{best} {fields.get('reason', '')}".strip())

    def _watch(self, loop: GameLoop) -> None:
        self._next_game = KnownGame(Link(loop, hints=False), plain=True)

    def _need_a_turn(self) -> None:
        if self.look().fields["type"] == "end":
            raise GamehostError("The game is over. Start another with new_game.")

    def _go_on(self, request: Fields) -> Answer:
        fields = self._ask(request, "turn", "end")
        if "op" in request:  # only now: a game that cannot begin leaves the last one on
            self._game = self._next_game
        self._game.collect()
        words = position_words(self._game, self._game.first_feed())
        self._position = Answer(fields, printable(words, keep="\n").strip())
        return self._position

    def _ask(self, request: Fields, *wanted: str) -> Fields:
        lines = self._session.receive(json_line(request).rstrip()).splitlines()
        messages = {message["type"]: message for message in map(msgspec.json.decode, lines)}
        if error := messages.get("error"):
            reason = error["message"]
            if "move" in request and "turn" in messages:
                reason += f" The legal moves: {', '.join(messages['turn']['legal'])}."
            elif "start" in messages or "move" in request:  # the game failed, and is dropped
                self._position = None
            raise GamehostError(reason)
        found: Fields = next(messages[kind] for kind in wanted if kind in messages)
        return found
