"""examples/bots/llm_bot.py, with the real `openai` client and a stand-in server on loopback."""

import json
import re
import runpy
import shlex
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from started import Played

from support.commands import ROOT, json_lines

openai = pytest.importorskip("openai")
BOT = ROOT / "examples/bots/llm_bot.py"


class StandIn(BaseHTTPRequestHandler):
    """Picks the last legal move, and answers as the server's `habit` says."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        moves = re.search("Your moves: (.*)", request["messages"][1]["content"])[1]
        answer = {"reasoning": "It is the last.", "move": json.loads(moves)[-1]}
        status, body = self.server.habit(request, len(self.server.requests), answer)
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *details):
        pass


def said(content):
    return 200, {"choices": [{"message": {"content": content}}]}


@contextmanager
def serving(habit):
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.requests, server.habit = [], habit
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(autouse=True)
def local_server_only(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def test_it_reads_the_rules_keeps_to_the_legal_moves_and_notes_why():
    with serving(lambda _, n, answer: said(json.dumps(answer) if n > 1 else "I resign")) as server:
        played = Played(shlex.join([sys.executable, str(BOT), server.url]), trace=True, retries=1)
    assert played.faults == []
    assert played.moves[:3] == ["reroll 1 2 3 4 5", "reroll 1 2 3 4 5", "score chance"]
    first, second, *_ = [request["messages"] for request in server.requests]
    assert "thirteen" in first[0]["content"].lower() and "rolls_left" in first[1]["content"]
    assert "was refused" in second[1]["content"]
    schema = server.requests[0]["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["move"]["enum"][-1] == "reroll 1 2 3 4 5"
    notes = [entry.get("note") for entry in json_lines(played.traces[0].decode())]
    assert notes.count("It is the last.") == len(played.moves) == 39


def refusing(field, status=400):
    def habit(request, count, answer):
        refusal = status, {"error": {"message": f"Unknown name {field}"}}
        return refusal if field in request else said(json.dumps(answer))

    return habit


HABITS = {
    "refuses seed": refusing("seed"),
    "refuses seed, with status 422": refusing("seed", 422),
    "refuses response_format": refusing("response_format"),
    "fenced": lambda _, n, answer: said(f"Here:\n```json\n{json.dumps(answer)}\n```\nGood luck!"),
    "thinks": lambda _, n, answer: said(f'<think>{{"move":"fold"}}?</think>{json.dumps(answer)}'),
    "no reasoning": lambda _, n, answer: said(json.dumps({"move": answer["move"]})),
    "only the move": lambda _, n, answer: said(f"<think>Hm.</think>\n{answer['move']}\n"),
    "busy": lambda _, n, answer: said(json.dumps(answer)) if n > 5 else (429, {}),
    "busy, with status 200": lambda _, n, answer: (
        said(json.dumps(answer)) if n > 1 else (200, {"error": {"code": 429, "message": "Busy"}})
    ),
}


def ask(url):
    bot = runpy.run_path(str(BOT))
    turn = {"seat": 0, "view": {}, "legal": ["fold", "call"]}
    start = {"game": "poker", "options": {}, "bot_seed": 1}
    text, schema = bot["question"](turn, [], ""), bot["answer_schema"](turn)
    client = openai.OpenAI(base_url=url, max_retries=bot["RETRIES"])
    return bot["ask"](client, "model", start, "The rules.", text, schema)[0]


@pytest.mark.parametrize("habit", HABITS)
def test_it_gets_a_move_from_servers_as_they_really_are(habit):
    with serving(HABITS[habit]) as server:
        assert ask(server.url) == "call"


@pytest.mark.parametrize("status", [200, 400])
@pytest.mark.parametrize("error", [{"code": 402, "message": "Out of credit"}, "Out of credit"])
def test_a_servers_own_message_is_passed_on(status, error):
    failure = status, {"error": error}
    with serving(lambda *_: failure) as server, pytest.raises(openai.OpenAIError, match="credit"):
        ask(server.url)
