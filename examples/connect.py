"""Connects a bot to `gamehost serve`, and prints how each game ended.

    python examples/connect.py "node examples/bots/bot.js" poker casual --seed 7

The first argument starts the bot. The rest go to `gamehost serve`, which stops with status 3 if the
bot makes a mistake or dies. If they begin with `ssh`, they are run as they are, and the bot takes
a guest's seat at someone else's table:

    python examples/connect.py "node examples/bots/bot.js" ssh -p 2222 CODE@ADDRESS
"""

import json
import os
import shlex
import subprocess
import sys
from contextlib import suppress

if len(sys.argv) < 3:
    sys.exit(__doc__)

# Windows takes a command line whole, and there a backslash is part of a path.
command = sys.argv[1] if os.name == "nt" else shlex.split(sys.argv[1])
try:
    bot = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
except OSError as error:
    sys.exit(f"Cannot start {sys.argv[1]}: {error.strerror}.")
is_guest = sys.argv[2] == "ssh"
serve = (
    ["ssh", "-T", *sys.argv[3:]] if is_guest else ["gamehost", "serve", "--strict", *sys.argv[2:]]
)
with (
    subprocess.Popen(serve, stdin=bot.stdout, stdout=subprocess.PIPE) as host,
    suppress(BrokenPipeError),
    bot,
):
    assert bot.stdin and host.stdout
    for line in host.stdout:
        with suppress(BrokenPipeError):  # the host will say that the bot has gone
            bot.stdin.write(line)
            bot.stdin.flush()
        message = json.loads(line)
        if message["type"] == "end":
            print(f"seat {message['seat']}: scores {message['scores']}, ranks {message['ranks']}")
        elif message["type"] == "error" and is_guest:  # the host would let it try for ever
            print(f"{message['code']}: {message['message']}", file=sys.stderr)
            host.terminate()
            sys.exit(3)
sys.exit(host.returncode)
