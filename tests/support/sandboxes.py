"""Skipping tests where bubblewrap, or a language, is not to be had."""

import shutil
import subprocess
from functools import cache

import pytest


@cache
def can_sandbox():
    trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    return bool(shutil.which("bwrap")) and not subprocess.run(trial, capture_output=True).returncode


def needs(*programs):
    if missing := [name for name in programs if not shutil.which(name, path="/usr/bin")]:
        pytest.skip(f"{missing[0]} is not in /usr/bin")
    if "bwrap" in programs and not can_sandbox():
        pytest.skip("bubblewrap cannot run here")
