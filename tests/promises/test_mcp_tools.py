"""`gamehost mcp`: its flags, tools and fields, through the SDK's own client on real pipes."""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters

from support.commands import GAMEHOST, as_lines, environment, gamehost, json_lines
from support.pty_games import countdown

SEED = "a-secret-seed"


def converse(talk, *flags, env=None):
    async def main():
        variables = environment(**(env or {}))
        server = StdioServerParameters(command=GAMEHOST, args=["mcp", *flags], env=variables)
        async with Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert SEED not in result.model_dump_json()
                return result.is_error, result.content[0].text, result.structured_content

            listed = (await client.list_tools()).tools
            tools = {tool.name: list(tool.input_schema["properties"]) for tool in listed}
            return await talk(call, tools)

    return asyncio.run(asyncio.wait_for(main(), 120))


def test_an_agent_plays_the_game_that_a_client_would_and_stays_out_of_stats(home):
    async def talk(call, tools):
        assert tools == {
            "games": [],
            "rules": ["game"],
            "new_game": ["game", "opponents", "options"],
            "move": ["move"],
            "look": [],
        }
        assert "poker" in [game["name"] for game in (await call("games"))[2]["games"]]
        assert (await call("rules", game="Yatz"))[1] == gamehost("rules", "yatz").stdout.rstrip()
        assert await call("look") == (True, "No game is on. Start one with new_game.", None)
        for opponent in ("sh -c true", "./bot", "bot.py:choose", "client", "x=random"):
            is_error, text, _ = await call("new_game", game="poker", opponents=[opponent])
            assert is_error and "has no bot" in text
        positions = [
            await call("new_game", game="poker", opponents=["casual"], options={"hands": 2})
        ]
        is_error, text, _ = await call("move", move="resign")
        assert is_error and all(move in text for move in positions[0][2]["legal"])
        assert (await call("new_game", game="poker", options={"hands": -1}))[0]
        assert await call("look") == positions[0]
        while (turn := positions[-1][2])["type"] == "turn":
            positions.append(await call("move", move=turn["legal"][0]))
        assert (await call("move", move="check"))[:2] == (
            True,
            "The game is over. Start another with new_game.",
        )
        return positions

    positions = converse(talk, "--seed", SEED)
    moves = [fields["legal"][0] for _, _, fields in positions[:-1]]
    table = ("poker", "casual", "-o", "hands=2", "--seed", SEED)
    served = gamehost("serve", *table, stdin=as_lines(*({"move": move} for move in moves)))
    assert [fields for _, _, fields in positions] == json_lines(served.stdout)[2:]
    assert json.loads(gamehost("stats", "--json").stdout) == []
    [record] = (home / "games").iterdir()
    assert gamehost("replay", record, "--verify").returncode == 0
    assert json.loads(gamehost("review", record, "--json").stdout)["moves"]
    played = gamehost("play", *table, stdin="\n".join(moves)).stdout
    assert all(text in played for _, text, _ in positions)


def test_hints_a_folder_of_records_and_a_plugin_that_prints_and_fails(tmp_path, home):
    async def talk(call, tools):
        await call("new_game", game="yatz")
        _, text, hint = await call("hint")
        assert (hint["type"], tools["hint"]) == ("hint", [])
        assert hint["moves"][0]["move"] in text
        await call("new_game", game="countdown")
        is_error, text, _ = await call("move", move="one")
        assert is_error and "ZeroDivisionError" in text
        assert "No game is on" in (await call("look"))[1]

    env = countdown(
        tmp_path / "site", "\nprint('hi')\nCountdown.play = lambda *_: print('hi') or 1 / 0"
    )
    converse(talk, "--hints", "--record", str(tmp_path / "kept"), env=env)
    assert len(list((tmp_path / "kept").iterdir())) == 2
    assert not (home / "games").exists()


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    done = gamehost("mcp")
    assert done.returncode == 1
    assert 'pip install ".[mcp]"' in done.stderr
