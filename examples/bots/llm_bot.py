#!/usr/bin/env python3
"""Plays any game by asking a language model, through any server that speaks OpenAI's API.

It needs `pip install openai`. The server's key, if it wants one, goes in OPENAI_API_KEY.
"""

import argparse
import json
import os
import sys
from typing import Any

from openai import OpenAI, OpenAIError

RECENT_EVENTS = 30
REASONING_CHARS = 200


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


def ask(
    client: OpenAI, model: str, start: dict[str, Any], rules: str, text: str, schema: dict[str, Any]
) -> tuple[str, str]:
    """The model's move and its reasoning."""
    briefing = f"Play {start['game']} to win.\n\n{rules}\n\nOptions: {json.dumps(start['options'])}"
    completion = client.chat.completions.create(
        model=model,
        messages=[{"role": "system", "content": briefing}, {"role": "user", "content": text}],
        response_format={
            "type": "json_schema",
            "json_schema": {"name": "answer", "strict": True, "schema": schema},
        },
        seed=start["bot_seed"],
    )
    content = completion.choices[0].message.content or ""
    try:
        answer = json.loads(content)
        return str(answer["move"]), str(answer["reasoning"])
    except (ValueError, KeyError, TypeError):  # the host will refuse it, and say why
        return content, "The server did not keep to the schema."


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
    client = OpenAI(base_url=arguments.url, api_key=os.environ.get("OPENAI_API_KEY", "none"))
    try:
        play(client, arguments.model)
    except OpenAIError as error:
        sys.exit(f"Cannot get a move from {arguments.url}: {error}")


if __name__ == "__main__":
    main()
