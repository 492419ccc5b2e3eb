#!/usr/bin/env python3
"""Plays any game: a random legal move on each turn."""

import json
import random
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        random.seed(message["bot_seed"])
    elif message["type"] == "turn":
        print(json.dumps({"move": random.choice(message["legal"])}), flush=True)
