#!/usr/bin/env python3
"""Plays any game by asking a language model, through any server that speaks OpenAI's API.

It needs `pip install openai`. The server's key, if it wants one, goes in OPENAI_API_KEY.
"""

import argparse
import json
import os
import re
import sys
import time
from contextlib import suppress
from typing import Any

from openai import BadRequestError, OpenAI, OpenAIError, UnprocessableEntityError

RECENT_EVENTS = 30
REASONING_CHARS = 200
RETRIES = 8  # when the server is busy, with longer waits each time
OPTIONAL_FIELDS = ("seed", "response_format")

refused_fields: set[str] = set()


def answer_schema(turn: dict[str, Any]) -> dict[str, Any]:
    """The reasoning comes first, so that the move can depend on it."""
    move: dict[str, Any] = {"type": "string"}
    if turn.get("legal_complete", True):
        move["enum"] = turn["legal"]
    return {
        "type": "object",
        "properties": {"reasoning": {"type": "string", "maxLength": REASONING_CHARS}, "move": move},
        "required": ["reasoning", "move"],
        "additionalProperties": False,
    }


def question(turn: dict[str, Any], events: list[Any], refusal: str) -> str:
    return "\n".join(
        [
            f"You are seat {turn['seat']}.",
            f"Recent events: {json.dumps(events[-RECENT_EVENTS:])}",
            f"What you see: {json.dumps(turn['view'])}",
            f"Your moves: {json.dumps(turn.get('forms') or turn['legal'])}",
            *([f"Your last answer was refused: {refusal}"] if refusal else []),
            'Answer in JSON, with one sentence of "reasoning" and then your "move".',
        ]
    )


def complete(client: OpenAI, request: dict[str, Any]) -> str:
    """The model's text. What a server refuses of the optional fields is not sent to it again."""
    for attempt in range(RETRIES):
        sent = {name: value for name, value in request.items() if name not in refused_fields}
        try:
            completion = client.chat.completions.create(**sent)
        except (BadRequestError, UnprocessableEntityError) as refusal:
            if not (optional := [name for name in OPTIONAL_FIELDS if name in sent]):
                raise OpenAIError(refusal.response.text) from refusal
            refused_fields.add(optional[0])
            continue
        if completion.choices:
            return completion.choices[0].message.content or ""
        error = getattr(completion, "error", None) or {}  # some servers fail with status 200
        error = error if isinstance(error, dict) else {"message": error}
        if error.get("code") != 429:
            break
        time.sleep(2**attempt)
    raise OpenAIError(error.get("message", "The server gave no answer."))


def read_answer(content: str) -> tuple[str, str]:
    """The move and its reasoning, from the last JSON object, whatever is written around it."""
    for start in reversed([brace.start() for brace in re.finditer("{", content)]):
        with suppress(ValueError, KeyError):
            answer, _ = json.JSONDecoder().raw_decode(content, start)
            return str(answer["move"]), str(answer.get("reasoning", ""))
    return content.rpartition("</think>")[2].strip(), ""  # if it is no move, the host says why


def ask(
    client: OpenAI, model: str, start: dict[str, Any], rules: str, text: str, schema: dict[str, Any]
) -> tuple[str, str]:
    briefing = f"Play {start['game']} to win.\n\n{rules}\n\nOptions: {json.dumps(start['options'])}"
    request = {
        "model": model,
        "messages": [{"role": "system", "content": briefing}, {"role": "user", "content": text}],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "answer", "strict": True, "schema": schema},
        },
        "seed": start["bot_seed"],
    }
    return read_answer(complete(client, request))


def write(message: dict[str, Any]) -> None:
    print(json.dumps(message), flush=True)


def play(client: OpenAI, model: str) -> None:
    rules: dict[str, str] = {}
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            start, events, refusal = message, list[Any](), ""
        elif message["type"] == "rules":
            rules[message["game"]] = message["text"]
        elif message["type"] == "error":
            refusal = message["message"]
        elif message["type"] == "turn":
            events += message["events"]
            if start["game"] not in rules:
                write({"op": "rules"})  # the host sends them, and then this turn again
                continue
            text, schema = question(message, events, refusal), answer_schema(message)
            move, reasoning = ask(client, model, start, rules[start["game"]], text, schema)
            write({"move": move, "id": message["id"], "note": reasoning})
            refusal = ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the server, such as http://127.0.0.1:8080/v1")
    parser.add_argument("--model", default="default", help="for a server that has several")
    arguments = parser.parse_args()
    key = os.environ.get("OPENAI_API_KEY", "none")
    client = OpenAI(base_url=arguments.url, api_key=key, max_retries=RETRIES)
    try:
        play(client, arguments.model)
    except OpenAIError as error:
        sys.exit(f"Cannot get a move from {arguments.url}: {error}")


if __name__ == "__main__":
    main()
