"""However a run ends, it leaves no process."""

import json
import os
import signal

import psutil
import pytest

from support.arena import is_running, running, wait_until
from support.commands import PATIENCE, gamehost


def family(host):
    return [process.pid for process in psutil.Process(host.pid).children(recursive=True)]


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL, signal.SIGHUP])
def test_a_signal_ends_stubborn_bots_and_their_children(bots, jobs, number):
    players = (bots("stubborn-silent"), "low")
    with running("match", "pick", *players, "--jobs", jobs, "--move-time", 600) as host:
        wait_until(lambda: len(bots.pids()) == 4 * jobs)
        started = family(host)
        assert set(bots.pids()) <= set(started)
        os.killpg(host.pid, number)
        status = host.wait(PATIENCE)
        if number in (signal.SIGINT, signal.SIGTERM):
            assert status == 128 + number
            assert not any(map(is_running, started))
            assert "stopped after 0 of 100 games" in host.stdout.read()
        wait_until(lambda: not any(map(is_running, started)))
        assert "Traceback" not in host.stderr.read()


def test_killing_serve_ends_its_bots(bots):
    with running("serve", "pick", "client", bots("stubborn")) as host:
        wait_until(lambda: len(bots.pids()) == 4)
        started = family(host)
        host.kill()
        wait_until(lambda: not any(map(is_running, started)))


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_prints_the_standings_so_far(tmp_path, jobs):
    journal = tmp_path / "journal.ndjson"
    command = ("match", "pick", "high", "low", "--games", 10**9, "--jobs", jobs, "--json")
    with running(*command, "--out", tmp_path) as host:
        wait_until(lambda: journal.exists() and journal.read_bytes().count(b"\n") >= 3)
        os.killpg(host.pid, signal.SIGINT)
        stdout, stderr = host.communicate(timeout=PATIENCE)
    report = json.loads(stdout)
    assert (host.returncode, report["finished"]) == (130, False)
    assert report["games"] == len(list(tmp_path.glob("records/*"))) > 0
    assert report["differences"][0]["mean"] == 4
    assert "The same command goes on from here" in stderr


def test_a_worker_that_dies_is_a_clear_failure(bots):
    done = gamehost("match", "pick", bots("good"), "dies", "--jobs", 2, "--move-time", 60)
    assert done.returncode == 1
    assert "A worker process died, with status 9" in done.stderr
    wait_until(lambda: not bots.alive())


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_game_that_fails_names_its_seed(bots, jobs):
    players = (bots("stubborn"), "low")
    done = gamehost("match", "broken", *players, "--games", 2, "--seed", "abc", "--jobs", jobs)
    assert (done.returncode, done.stdout) == (1, "")
    assert "KeyError: 'oops'" in done.stderr
    assert "seed 'abc' and players bot, low" in done.stderr
    assert not bots.alive()
