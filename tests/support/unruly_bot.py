"""A bot with one habit. It leaves a file named for each process's id, and notes what it hears."""

# pathlib would add much to the time that it takes to start.
# ruff: noqa: PTH102, PTH123

import json
import os
import random
import signal
import sys
import time

habit, folder = sys.argv[1:]


def write(data):
    sys.stdout.buffer.write(data)
    sys.stdout.flush()


def answer(move="2", **fields):
    return json.dumps({"move": move, **fields}).encode() + b"\n"


def is_first_time():
    try:
        os.mkdir(f"{folder}/once")
    except FileExistsError:
        return False
    return True


def leave_children():
    """One child stays in the group, one leaves it, and one leaves it and is orphaned."""
    for distance in range(3):
        ready, signal_ready = os.pipe()
        if os.fork() == 0:
            if distance:
                os.setsid()
            if distance == 2 and os.fork():
                os._exit(0)
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            os.mkdir(f"{folder}/{os.getpid()}.child")
            os.write(signal_ready, b".")
            time.sleep(600)
            os._exit(0)
        os.read(ready, 1)


def take_turn(turn, previous):
    match habit:
        case "silent" | "stubborn-silent":
            time.sleep(600)
        case "unflushed":
            sys.stdout.buffer.write(answer())
        case "no-newline":
            write(answer().strip())
        case "late" if turn["id"] == 2 and is_first_time():
            time.sleep(turn["time_ms"] / 1000 + 0.5)
            write(answer("1"))
        case "twice":
            write(answer() * 2)
        case "stale":
            write(answer(id=turn["id"] + 1))
        case "logs":
            write(b"thinking \x1b[31m[bold]hard\n" + answer())
        case "floods-stderr":
            sys.stderr.write("chatter\n" * 100_000)
            write(answer())
        case "colours-stderr":
            sys.stderr.write("\x1b[31mred\n")
            write(answer())
        case "endless-line":
            while True:
                write(b"y" * 65536)
        case "blank-lines":
            while True:
                write(b"\n" * 100)
        case "bad-utf8":
            write(b'{"move":"\xff"}\n')
        case "illegal":
            write(answer("7"))
        case "op":
            write(b'{"op":"hint"}\n')
        case "crashes" | "stubborn-crashes":
            sys.exit("first words\nlast \x1b[2Jwords")
        case "deep-stack":
            sys.exit(
                "TypeError: oops\n" + "".join(f"    at frame{n}\n" for n in range(200)) + "\nv2"
            )
        case "crashes-once" if is_first_time():
            sys.exit(3)
        case "killed":
            os.kill(os.getpid(), signal.SIGKILL)
        case "closes-stdout":
            os.close(1)
            time.sleep(600)
        case "third-try" if [turn["id"]] * 2 != previous[-2:]:
            write(b"nonsense\n" if turn["id"] not in previous else answer("7"))
        case "slowly-wrong":
            time.sleep(0.2)
            write(answer("7"))
        case "windows":
            write(b"\xef\xbb\xbf\r\n" + answer(extra=1).replace(b"\n", b"\r\n\r\n"))
        case "talks":
            write(answer(say="=1+1 [red]\x1b[2J"))
        case "seeded":
            write(answer(random.choice(turn["legal"]), id=turn["id"]))
        case _:
            write(answer())


def main(heard):
    if habit.startswith("stubborn"):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        leave_children()
    if habit == "deaf":
        time.sleep(600)
    previous = []
    for line in sys.stdin:
        heard.write(line)
        message = json.loads(line)
        if message["type"] == "start":
            random.seed(message["bot_seed"])
        elif message["type"] == "turn":
            take_turn(message, previous)
            previous.append(message["id"])
        elif message["type"] == "end" and habit == "one-game":
            return
    print("end of input", file=sys.stderr, flush=True)
    if habit == "stubborn":
        time.sleep(600)


sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115 - buffered, whatever the environment says
with open(f"{folder}/{os.getpid()}.heard", "w", buffering=1) as file:
    main(file)
