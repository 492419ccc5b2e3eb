"""Small plugin packages laid out as an installer leaves them, for PYTHONPATH."""

from textwrap import dedent

COUNTDOWN = '''
from gamehost import *

class Countdown(Game):
    """Take one or two. Whoever takes the last wins."""

    def setup(self):
        self.left, self.last = 5, None

    def legal(self):
        return ["one", "two"][: self.left]

    def play(self, move):
        self.left -= 1 + (move == "two")
        self.last = self.turn
        self.turn = 1 - self.turn if self.left else None

    def view(self, seat):
        return {"left": self.left}

    def scores(self):
        return [int(seat == self.last and not self.left) for seat in range(2)]
'''


def add_package(site, package, source, entry_points):
    """`entry_points` maps each name to an attribute of the module, or "" for the module."""
    module = package.replace("-", "_")
    info = site / f"{module}-1.0.dist-info"
    info.mkdir(parents=True)
    (site / f"{module}.py").write_text(dedent(source), encoding="utf-8")
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    lines = [f"{name} = {module}:{target}".rstrip(":") for name, target in entry_points.items()]
    (info / "entry_points.txt").write_text("\n".join(["[gamehost]", *lines, ""]))
    return {"PYTHONPATH": site}
