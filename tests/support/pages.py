"""Reading the pages in docs/."""

import re

from support.commands import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def code_blocks(name, *languages):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)
    return [code for language, code in blocks if language in languages]
