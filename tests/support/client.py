"""A protocol client on real pipes, which checks every message against `gamehost schema`."""

import json
import subprocess
from functools import cache

from jsonschema import Draft202012Validator

from support.commands import GAMEHOST, GAMES, PATIENCE, environment, gamehost


@cache
def validator(*game):
    schema = json.loads(gamehost("schema", *game).stdout)
    Draft202012Validator.check_schema(schema)
    if not game:
        schema["anyOf"] = [{"$ref": "#/$defs/host"}]
    return Draft202012Validator(schema)


def validate(messages, game=None):
    """Check host messages, and return the game that they leave on."""
    for message in messages:
        validator().validate(message)
        game = message["game"] if message["type"] == "start" else game
        if game in GAMES and message["type"] in ("start", "turn", "end"):
            validator(game).validate(message)
    return game


class Client:
    """`prompt` is the host's latest prompt, or None once it has exited."""

    def __init__(self, *arguments, env=None, command=GAMEHOST):
        self.process = subprocess.Popen(
            [command, "serve", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment(**(env or {})),
        )
        self.transcript = b""
        self.messages = []
        self._game = None
        self.opening = self.read()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()

    def read(self):
        """The messages up to and including the next prompt."""
        self.prompt, batch = None, []
        while not self.prompt and (line := self.process.stdout.readline()):
            self.transcript += line
            batch.append(json.loads(line))
            if batch[-1]["type"] in ("turn", "ready"):
                self.prompt = batch[-1]
        self._game = validate(batch, self._game)
        self.messages += batch
        return batch

    def send(self, request):
        line = request if isinstance(request, bytes) else json.dumps(request).encode()
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()
        return self.read()

    def move(self, move, **fields):
        return self.send({"move": move, **fields})

    def play_on(self, choose=lambda turn: turn["legal"][0]):
        """Answer turns until there are none, and return the last message of type `end`."""
        while self.prompt and self.prompt["type"] == "turn":
            self.move(choose(self.prompt))
        return [message for message in self.messages if message["type"] == "end"][-1]

    def close(self):
        """End the input, and return the exit status."""
        _, stderr = self.process.communicate(timeout=PATIENCE)
        self.stderr = stderr.decode()
        assert "Traceback" not in self.stderr, self.stderr
        return self.process.returncode
