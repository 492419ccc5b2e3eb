"""Connects a bot to `gamehost serve`, and prints how each game ended.

    python examples/connect.py "node examples/bots/bot.js" poker casual --seed 7

The first argument starts the bot. The rest go to `gamehost serve`.
"""

import json
import shlex
import subprocess
import sys

if len(sys.argv) < 3:
    sys.exit(__doc__)

with (
    subprocess.Popen(
        shlex.split(sys.argv[1]), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as bot,
    subprocess.Popen(
        ["gamehost", "serve", *sys.argv[2:]], stdin=bot.stdout, stdout=subprocess.PIPE
    ) as host,
):
    assert bot.stdin and host.stdout
    for line in host.stdout:
        bot.stdin.write(line)
        bot.stdin.flush()
        message = json.loads(line)
        if message["type"] == "end":
            print(f"seat {message['seat']}: scores {message['scores']}, ranks {message['ranks']}")
        elif message["type"] == "error":
            print(f"{message['code']}: {message['message']}", file=sys.stderr)
    bot.stdin.close()
    bot.wait()
sys.exit(host.returncode)
