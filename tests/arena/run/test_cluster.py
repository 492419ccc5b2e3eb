"""--scheduler, on a real Dask scheduler and workers on loopback."""

import json
import signal
import subprocess
from contextlib import ExitStack

import psutil
import pytest

from support.arena import records, result, running, timeless, wait_until
from support.commands import PATIENCE, SCRIPTS, environment, gamehost, installed

pytestmark = pytest.mark.slow


class Cluster:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        file = folder / "scheduler.json"
        quiet = ("--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        self._common = ("--host", "127.0.0.1", *quiet)
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, threads=1, **variables):
        settings = ("--no-nanny", "--nthreads", str(threads), "--local-directory", self._folder)
        return self._start("worker", self.address, *settings, **variables)

    def _start(self, *arguments, **variables):
        command = [SCRIPTS / "dask", *arguments, *self._common]
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL, env=environment(**variables))
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(tmp_path, stack)


def has_bots(worker):
    return bool(psutil.Process(worker.pid).children())


def test_a_worker_killed_in_mid_run_changes_nothing(cluster, bots, tmp_path):
    doomed, survivor = cluster.add_worker(), cluster.add_worker(threads=2)
    command = ("tournament", "pick", bots("seeded"), "random", "high", "--seed", 1)
    command += ("--move-time", 60, "-o", "turns=10")
    far = ("--scheduler", cluster.address, "--out", tmp_path / "far", "--json")
    with running(*command, "--games", 300, *far) as host:
        survivor.send_signal(signal.SIGSTOP)  # so that the run cannot end before the kill
        wait_until(lambda: has_bots(doomed) or host.poll() is not None)
        assert host.poll() is None
        doomed.kill()
        survivor.send_signal(signal.SIGCONT)
        stdout, stderr = host.communicate(timeout=PATIENCE)
    assert host.returncode == 0, stderr
    assert not has_bots(survivor)
    assert timeless(stdout) == result(*command, "--games", 300, "--out", tmp_path / "near")
    assert records(tmp_path / "far") == records(tmp_path / "near")
    for heard in bots.transcripts():
        deals = [message["view"]["deal"] for message in heard if message["type"] == "end"]
        assert len(deals) == len(set(deals))


@pytest.mark.parametrize("ending", ["interrupt", "kill", "lose the scheduler"])
def test_no_bot_is_left_on_a_worker(cluster, bots, ending):
    worker = cluster.add_worker()
    command = ("match", "pick", bots("good"), "low", "--games", 10**9, "--move-time", 60)
    with running(*command, "--scheduler", cluster.address) as host:
        wait_until(lambda: len(bots.pids()) == 2)
        if ending == "lose the scheduler":
            cluster.scheduler.kill()
        else:
            host.send_signal(signal.SIGINT if ending == "interrupt" else signal.SIGKILL)
        stdout, stderr = host.communicate(timeout=PATIENCE)
    assert "Traceback" not in stderr
    if ending == "interrupt":
        assert (host.returncode, "stopped after" in stdout) == (130, True)
    if ending == "lose the scheduler":
        assert (host.returncode, "was lost" in stderr) == (1, True), stderr
    wait_until(lambda: not bots.alive())
    assert ending == "lose the scheduler" or worker.poll() is None


def test_a_worker_without_the_game_is_named_as_the_cause(cluster):
    cluster.add_worker(PYTHONPATH="")
    done = gamehost("match", "pick", "low", "high", "--scheduler", cluster.address)
    assert done.returncode == 2
    assert "On the cluster: There is no game 'pick'" in done.stderr


def test_a_scheduler_that_has_gone_is_a_clear_failure(cluster):
    cluster.scheduler.kill()
    cluster.scheduler.wait()
    done = gamehost("match", "pick", "low", "high", "--scheduler", cluster.address)
    assert done.returncode == 1
    assert "No Dask scheduler answers" in done.stderr


def test_without_dask_the_extra_is_named(tmp_path):
    (tmp_path / "site" / "distributed.py").write_text("raise ModuleNotFoundError('distributed')")
    done = installed("match", "pick", "low", "high", "--scheduler", "unused")
    assert done.returncode == 2
    assert "`cluster` extra" in done.stderr


def test_versions_meet_a_common_opponent_with_luck_taken_out(cluster):
    cluster.add_worker()
    command = ("match", "poker", "a=casual", "b=casual", "--against", "random", "--luck-adjusted")
    command += ("-o", "hands=1", "--games", 20, "--seed", 1)
    far = timeless(installed(*command, "--scheduler", cluster.address, "--json").stdout)
    assert far == result(*command, "--jobs", 1)
    assert far["differences"][0]["identical"]
