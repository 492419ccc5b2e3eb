"""examples/bots/llm_bot.py, with the real `openai` client and a stand-in server on loopback."""

import json
import shlex
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from started import Played

from support.commands import ROOT, json_lines

pytest.importorskip("openai")


class LastMove(BaseHTTPRequestHandler):
    """Its first answer ignores the schema. After that it picks the last move that it may."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        moves = request["response_format"]["json_schema"]["schema"]["properties"]["move"]["enum"]
        answer = json.dumps({"reasoning": "It is the last.", "move": moves[-1]})
        content = answer if self.server.requests[1:] else "I resign"
        body = json.dumps({"choices": [{"message": {"content": content}}]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *details):
        pass


def test_it_reads_the_rules_keeps_to_the_legal_moves_and_notes_why(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), LastMove) as server:
        server.requests = []
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        command = shlex.join([sys.executable, str(ROOT / "examples/bots/llm_bot.py"), url])
        played = Played(command, trace=True, retries=1)
        server.shutdown()
    assert played.faults == []
    assert played.moves[:3] == ["reroll 1 2 3 4 5", "reroll 1 2 3 4 5", "score chance"]
    first, second, *_ = [request["messages"] for request in server.requests]
    assert "thirteen" in first[0]["content"].lower() and "rolls_left" in first[1]["content"]
    assert "was refused" in second[1]["content"]
    notes = [entry.get("note") for entry in json_lines(played.traces[0].decode())]
    assert notes.count("It is the last.") == len(played.moves) == 39
