"""`gamehost report --feedback`."""

import re
import shlex
import sys

import pytest

from gamehost.feedback import reviews
from support.arena import add_entry, records, result
from support.commands import gamehost, json_lines

# It gets through qualifying, and then fails at its second turn against `high`.
SHY = """pwd >&2
while read -r line; do
  printf '%s\\n' "$line" >> heard.log
  case $line in
    *'"type":"start"'*high*) shy=1; turns=0;;
    *'"type":"start"'*) shy=;;
    *'"type":"turn"'*) [ "$shy" ] && [ $((turns += 1)) = 2 ] && { echo scared >&2; exit 3; }
      echo '{"move":"1"}';;
  esac
done
"""


def run_league(tmp_path, *more, game="pick"):
    flags = ("--entries", tmp_path / "private-entries", "--games", 4, "--move-time", 60)
    report = result("tournament", game, *more, *flags, "--out", tmp_path / "out")
    assert gamehost("report", tmp_path / "out", "--feedback", tmp_path / "sent").returncode == 0
    return report


def letter(tmp_path, name):
    return (tmp_path / "sent" / name / "feedback.md").read_text()


def test_each_entrant_is_told_their_own_and_nobody_elses(tmp_path):
    entries = tmp_path / "private-entries"
    ann = add_entry(entries, "ann lee")
    (ann / "bot.sh").write_text(SHY)
    add_entry(entries, "[bob](x)", command=b"sh -c 'echo private-bob >&2; exec sh bot.sh'")
    add_entry(entries, "cy", command=b"sh -c 'pwd >&2; printf \"\\033[2J\" >&2; exit 4'")
    unnamed = f"sh -c 'cd {shlex.quote(str(ann))}; exec sh bot.sh >/dev/null' private-command"
    report = run_league(tmp_path, "high", unnamed, "--startup-time", 60)
    assert sorted(path.name for path in (tmp_path / "sent").iterdir()) == [
        "[bob](x)",
        "ann lee",
        "cy",
    ]
    text = letter(tmp_path, "ann lee")
    own = next(player for player in report["players"] if player["name"] == "ann lee")
    assert f"| Rating | {own['rating']:.0f} |" in text
    assert re.search(r"\| high \| \d \| 0% \| 4 \|", text) and r"| \[bob\](x) |" in text
    assert "### crash: 4 faults" in text and "| scared" in text and "## Review" not in text
    assert "exited with status 4" in letter(tmp_path, "cy")
    seeds = [report["seed"], *(lines[0]["seed"] for lines in records(tmp_path / "out").values())]
    for path in [*tmp_path.glob("sent/ann lee/*"), *tmp_path.glob("sent/cy/*")]:
        secrets = [*seeds, "private-", str(tmp_path), "\x1b"]
        assert [secret for secret in secrets if secret in path.read_text()] == []

    (feed,) = re.findall("gamehost (trace .*)", text)
    words = [ann if word == "YOUR-FOLDER" else word for word in shlex.split(feed)]
    heard = json_lines((ann / "heard.log").read_text())
    again = gamehost(*words, cwd=tmp_path / "sent/ann lee")
    assert (again.returncode, "status 3" in again.stderr) == (1, True)
    fed = json_lines((ann / "heard.log").read_text())[len(heard) :]
    for message in (*heard, *fed):
        message.pop("time_ms", None)
    assert [message["type"] for message in fed] == ["hello", "start", "turn", "turn"]
    assert any(heard[n : n + 3] == fed[1:] for n in range(len(heard)))


@pytest.mark.slow
def test_a_functions_input_repeats_its_own_randomness(tmp_path):
    ann = add_entry(tmp_path / "private-entries", "ann", command=b"bot.py:choose")
    (ann / "bot.py").write_text(
        "def choose(turn):\n"
        "    assert 'random' in turn.players, turn.random.random()\n"
        "    return '0'\n"
    )
    run_league(tmp_path, "high", "--debug")
    (drawn,) = re.findall(r"AssertionError: ([\d.]+)", letter(tmp_path, "ann"))
    assert 'File "./bot.py"' in letter(tmp_path, "ann") and sys.prefix not in letter(
        tmp_path, "ann"
    )
    trace = tmp_path / "sent/ann/crash.ndjson"
    again = gamehost(
        "trace", trace, "--feed", "bot.py:choose", "--folder", ann, "--wrap", "env", "--debug"
    )
    assert drawn in again.stderr


def test_deals_that_a_new_version_would_meet_again_are_kept_back(tmp_path):
    ann = add_entry(tmp_path / "private-entries", "ann")
    (ann / "bot.sh").write_text(
        "test -e qualified.log && head -3 >&2 && exit 1\n: > qualified.log\n" + SHY
    )
    run_league(tmp_path, game="solo")
    assert '"deal":' in (tmp_path / "out/stderr/ann-v1.log").read_text()
    assert [path.name for path in (tmp_path / "sent/ann").iterdir()] == ["feedback.md"]
    assert "status 1" in letter(tmp_path, "ann") and '"deal"' not in letter(tmp_path, "ann")


def test_the_review_is_that_of_the_review_command_or_says_that_it_is_a_sample(
    tmp_path, monkeypatch
):
    out = tmp_path / "out"
    result("match", "yatz", "ann=random", "--seats", 1, "--games", 2, "--seed", 1, "--out", out)
    review = json_lines(gamehost("review", out, "--json").stdout)[0]
    gamehost("report", out, "--feedback", tmp_path / "sent")
    assert "went through all 2 games" in letter(tmp_path, "ann")
    loss = float(re.search(r"Loss +([\d.]+)", letter(tmp_path, "ann"))[1])
    assert loss == pytest.approx(review["loss_per_game"], abs=0.5)
    monkeypatch.setattr(reviews, "REVIEW_SECONDS", 0)
    gamehost("report", out, "--feedback", tmp_path / "sent")
    assert "a sample of 1 of your 2 games" in letter(tmp_path, "ann")


@pytest.mark.parametrize("edited", [False, True])
def test_it_is_written_again_unless_the_teacher_has_added_to_it(tmp_path, edited):
    ann = add_entry(tmp_path / "private-entries", "ann", move="7")
    run_league(tmp_path, "low", "high")
    path = tmp_path / "sent/ann/feedback.md"
    (path.parent / "marks.txt").touch()
    path.write_text(path.read_text().replace("did not", "sadly did not" if edited else "did not"))
    (ann / "move").write_text("1\n")
    flags = ("--entries", ann.parent, "--games", 4, "--move-time", 60, "--out", tmp_path / "out")
    result("tournament", "pick", "low", "high", *flags)
    done = gamehost("report", tmp_path / "out", "--feedback", tmp_path / "sent")
    assert (done.returncode, "sadly" in path.read_text()) == (2 * edited, edited)
    left = {"feedback.md", "marks.txt"} | ({"qualifying.ndjson"} if edited else set())
    assert {each.name for each in path.parent.iterdir()} == left
    for flag in "--feedback", "--html":
        assert "among the entries" in gamehost("report", tmp_path / "out", flag, ann.parent).stderr


def test_with_nobody_qualified_each_is_told_why_and_how_to_see_it_for_themselves(tmp_path):
    entries, out = tmp_path / "private-entries", tmp_path / "out"
    # Only the league's option makes it fail.
    ann = add_entry(entries, "ann")
    (ann / "bot.sh").write_text(SHY.replace("*high*", """*'"turns":3'*"""))
    (entries / "bob.rar").touch()
    flags = ("--entries", entries, "--games", 4, "--move-time", 60, "--out", out)
    refused = gamehost("tournament", "pick", *flags, "-o", "turns=3")
    assert refused.returncode == 2 and "report --feedback" in refused.stderr
    done = gamehost("report", out, "--feedback", tmp_path / "sent", "--html", tmp_path / "site")
    assert "feedback for 2 entrants" in done.stdout
    assert "| scared" in letter(tmp_path, "ann") and "is not a zip" in letter(tmp_path, "bob")
    (check,) = re.findall("gamehost (match .*)", letter(tmp_path, "ann"))
    words = [ann if word == "./YOUR-ENTRY" else word for word in shlex.split(check)]
    assert "--move-time 60" in check and result(*words, "--games", 2)["faulted_games"] == 2

    # The terms that kept everyone out can still be changed, until there are games.
    assert result("tournament", "pick", *flags)["games"] == 4
    assert "holds another run" in gamehost("tournament", "pick", *flags, "-o", "turns=3").stderr
    (ann / "bot.sh").write_text("exit 1")
    assert gamehost("tournament", "pick", *flags).returncode == 2
    assert result("report", out)["games"] == 4


def test_a_crash_that_needs_an_earlier_game_and_leaves_no_stderr_gets_true_advice(tmp_path):
    ann = add_entry(tmp_path / "private-entries", "ann")
    (ann / "bot.sh").write_text(
        """while read -r line; do case $line in
          *'"type":"start"'*) [ $((games += 1)) = 2 ] && exit 3;;
          *'"type":"turn"'*) echo '{"move":"1"}';;
        esac; done"""
    )
    run_league(tmp_path, "high")
    text = letter(tmp_path, "ann")
    assert "### crash" in text and "from one game to the next" in text and "stderr" not in text
