"""A test script: it drives `gamehost serve` as a subprocess through one rigged hand of poker."""

import json
import subprocess
from typing import Any

host = subprocess.Popen(
    ["gamehost", "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
)


def exchange(request: dict[str, Any] | None) -> list[Any]:
    """Send a request, and read up to the prompt that ends every answer."""
    assert host.stdin and host.stdout
    if request:
        print(json.dumps(request), file=host.stdin, flush=True)
    answer = [json.loads(host.stdout.readline())]
    while answer[-1]["type"] not in ("turn", "ready"):
        answer.append(json.loads(host.stdout.readline()))
    return answer


hello, ready = exchange(None)
assert hello["protocol"] == 1

aces, kings = ["Ah", "Ad", "7c", "4s", "2d"], ["Kh", "Kd", "9c", "5s", "3d"]
*starts, turn = exchange(
    {
        "op": "new",
        "game": "poker",
        "players": ["client", "client"],
        "options": {"hands": 1, "dealer": 1},
        "rig": aces + kings,
    }
)
assert turn["view"]["hand"] == aces

error, turn = exchange({"move": "bet 50"})
assert error["message"] == "The most you can bet is $10."

for move in ("bet 10", "call", "stand", "stand", "check"):
    exchange({"move": move})
end, _, ready = exchange({"move": "check"})
assert end["scores"] == [15, -15]

host.communicate()
assert host.returncode == 0
print("The aces won $15, as they should.")
