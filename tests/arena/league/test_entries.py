"""Entries as they arrive: zips, nested folders and builds."""

import json
import shutil
import stat
import zipfile

import pytest

from gamehost.arena.league import archives, building
from gamehost.arena.league.entries import opened, read_entry
from gamehost.bots.limits import BotLimits
from gamehost.core.errors import UsageError
from support.arena import SHELL_BOT, add_entry, result
from support.commands import gamehost
from support.sandboxes import needs

FILES = {"command.txt": "sh bot.sh", "bot.sh": SHELL_BOT, "move": "1\n"}
C_BOT = r"""#include <stdio.h>
#include <string.h>
int main(void) {
    char line[9999];
    while (fgets(line, sizeof line, stdin))
        if (strstr(line, "\"type\":\"turn\"")) { puts("{\"move\":\"2\"}"); fflush(stdout); }
}"""
JAVA_BOT = r"""public class Bot { public static void main(String[] words) {
    var lines = new java.util.Scanner(System.in);
    while (lines.hasNextLine())
        if (lines.nextLine().contains("\"type\":\"turn\"")) System.out.println("{\"move\":\"2\"}");
}}"""


def make_zip(path, files, links=(), under=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(under + name, text)
        for name, target in links:
            link = zipfile.ZipInfo(name)
            link.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(link, target)
    return path


@pytest.fixture
def entries(tmp_path):
    return tmp_path / "entries"


@pytest.fixture
def league(tmp_path, entries):
    flags = ("--games", 2, "--move-time", 60, "--out", tmp_path / "out")
    return ("tournament", "pick", "low", "--entries", entries, *flags)


def names(report):
    return [player["name"] for player in report["players"]]


def reasons(report):
    return {each["name"]: each["reason"] for each in report["not_qualified"]}


def test_zips_and_lone_folders_are_entries(entries, league):
    make_zip(entries / "eve_48213_hw3.zip", FILES | {"__MACOSX/._bot.sh": ""}, under="hw3\\")
    make_zip(entries / "fay/upload.ZIP", FILES)
    add_entry(entries / "gus", "src")
    (entries / "gus/desktop.ini").touch()
    make_zip(entries / "Gus.zip", {})
    (entries / "hal.tar.gz").touch()
    (entries / "ivy.zip").write_text("a web page")
    before = set(entries.rglob("*"))
    done = gamehost(*league, "--json")
    report = json.loads(done.stdout)
    assert names(report) == ["low", "eve_48213_hw3", "fay", "gus"]
    assert "is not a zip" in reasons(report)["hal"] and "damaged" in reasons(report)["ivy"]
    assert "Gus.zip is passed over" in done.stderr
    assert set(entries.rglob("*")) - before == {entries / "gus/src/starts.txt"}

    make_zip(entries / "eve_48213_hw3.zip", FILES)
    make_zip(entries / "fay/upload.ZIP", FILES | {"move": "2\n"})
    (entries / "gus/src/bot.sh:Zone.Identifier").touch()
    said = gamehost(*league).stderr.splitlines()
    assert [line.split()[1] for line in said if "has changed" in line] == ["fay"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("бот.sh", "cp866"), ("表示.sh", "cp932"), ("机器人.sh", "gbk"), ("zoe\u0308.sh", "utf-8")],
)
def test_names_that_windows_and_macos_leave_unmarked(tmp_path, name, encoding):
    raw, composed = name.encode(encoding), name.replace("e\u0308", "ë")
    stand_in = "Q" * len(raw)
    path = make_zip(tmp_path / "a.zip", {"command.txt": f"./{composed}", stand_in: "#!/bin/sh"})
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), raw))
    with opened(path) as folder:
        assert (folder / composed).stat().st_mode & stat.S_IXUSR


@pytest.mark.parametrize(
    ("files", "links", "words"),
    [
        ({"../escaped": ""}, [], "path that leads out"),
        ({"a\\..\\..\\escaped": ""}, [], "path that leads out"),
        ({"C:/escaped": ""}, [], "path that leads out"),
        ({}, [("up", "..")], "link that leads out"),
        ({}, [("here", "."), ("up", "here/..")], "link that leads out"),
        ({"up/escaped": ""}, [("up", "..")], "Cannot unpack"),
        ({}, [("up", ".."), ("up/escaped", "x")], "Cannot unpack"),
        ({"d/" * 50 + "f": ""}, [], "50 deep"),
        ({"big": "0" * (2 << 20)}, [], "at most 1 MiB"),
        (dict.fromkeys("abcdef", ""), [], "may hold 5 files"),
    ],
)
def test_these_zips_are_refused(tmp_path, monkeypatch, files, links, words):
    monkeypatch.setattr(archives, "MAX_ZIP_BYTES", 1 << 20)
    monkeypatch.setattr(archives, "MAX_ZIP_FILES", 5)
    (target := tmp_path / "inner/target").mkdir(parents=True)
    with pytest.raises(UsageError, match=words):
        archives.unpack(make_zip(tmp_path / "a.zip", files, links), target)
    assert list(target.parent.iterdir()) == [target]


def test_a_link_within_a_zip_is_kept(tmp_path):
    path = make_zip(tmp_path / "a.zip", {"docs/start": "./bot"}, [("command.txt", "docs/start")])
    assert read_entry(path).command == "./bot"


def test_a_new_version_inside_the_old_is_named(entries, league):
    ann, bob = add_entry(entries, "ann"), add_entry(entries, "bob")
    add_entry(add_entry(entries, "cy"), "last week")
    report = result(*league)
    assert names(report) == ["low", "ann", "bob", "cy"]
    inner = [add_entry(ann, "ann", "2"), add_entry(bob, "hw3", "2")]
    for _ in range(2):
        found = reasons(result(*league))
        assert "in 'ann': a new version" in found["ann"] and "in 'hw3': a new" in found["bob"]
    for folder in inner:
        shutil.rmtree(folder)
    assert result(*league) == report


def test_a_league_of_an_earlier_release_goes_on_as_it_began(tmp_path, entries, league):
    ann = add_entry(entries, "ann")
    report = result(*league)
    settings, history = tmp_path / "out/settings.json", tmp_path / "out/entries.json"
    stored = json.loads(settings.read_text())
    del stored["settings"]["league"]["reads_archives"]
    settings.write_text(json.dumps(stored))
    (ann / "build.txt").write_text("Nothing to build\n")
    stored = json.loads(history.read_text())
    stored["snapshots"]["ann"]["files"] = read_entry(ann).digests() | {"desktop.ini": "0"}
    history.write_text(json.dumps(stored))
    make_zip(entries / "eve.zip", FILES)
    assert result(*league) == result(*league) == report


def test_a_build_runs_once_for_each_version_on_a_copy(tmp_path, entries, league):
    count = tmp_path / "count"
    ann = add_entry(entries, "ann", command=b"sh built.sh")
    (ann / "build.txt").write_text(f"echo built >> {count} && cp bot.s? built.sh\n")
    bob = add_entry(entries, "bob")
    (bob / "build.txt").write_text("echo bob.c:1: error; exit 2")
    report = result(*league)
    assert names(report) == ["low", "ann"]
    assert reasons(report)["bob"].endswith("status 2.\nThe last of its output:\n  | bob.c:1: error")
    assert (tmp_path / "out/qualifying/bob.log").read_text() == "bob.c:1: error\n"
    assert result(*league) == report
    assert (count.read_text().split(), (ann / "built.sh").exists()) == (["built"], False)
    (ann / "move").write_text("2\n")
    assert "ann has changed" in gamehost(*league).stderr
    assert len(count.read_text().split()) == 2 == len(list(tmp_path.glob("out/builds/*")))
    assert "cannot run under --wrap" in reasons(result(*league, "--wrap", "env"))["ann"]


@pytest.mark.parametrize(
    ("limit", "value", "line", "words"),
    [
        ("MAX_BUILD_SECONDS", 0, "sleep 600", "seconds"),
        ("MAX_BUILD_MEMORY", 1 << 20, "x=$(seq 999999); sleep 60", "of memory"),
        ("MAX_BUILD_OUTPUT", 1 << 20, "yes", "of output"),
        ("MAX_COPY_BYTES", 1000, "seq 999 > big; sleep 600", "Its files went over"),
        ("MAX_COPY_FILES", 2, "touch a b c", "Its files went over"),
    ],
)
def test_a_build_has_limits(tmp_path, monkeypatch, limit, value, line, words):
    monkeypatch.setattr(building, limit, value)
    (tmp_path / "copy").mkdir()
    with pytest.raises(building.BuildFailed, match=words):
        building.build(line, tmp_path / "copy", BotLimits())


def test_a_sandboxed_build_writes_only_to_its_copy_and_its_links_are_not_followed(
    tmp_path, entries, league
):
    needs("bwrap")
    (mine := tmp_path / "mine").mkdir(mode=0o755)
    (mine / "marks").write_text("sh private-words")
    ann = add_entry(entries, "ann")
    links = f"ln -s {mine} there; ln -sf {mine}/marks command.txt"
    (ann / "build.txt").write_text(f"touch {mine}/new {ann}/new ../new; {links}")
    assert names(result(*league, "--sandbox")) == ["low", "ann"]
    (ann / "build.txt").unlink()
    result(*league, "--sandbox")
    assert list(tmp_path.rglob("new")) == list(tmp_path.glob("out/builds/*")) == []
    assert ((mine / "marks").exists(), stat.S_IMODE(mine.stat().st_mode)) == (True, 0o755)


@pytest.mark.parametrize(
    ("compiler", "files"),
    [
        ("cc", {"bot.c": C_BOT, "build.txt": "cc -o bot *.c", "command.txt": "./bot"}),
        ("javac", {"Bot.java": JAVA_BOT, "build.txt": "javac Bot.java", "command.txt": "java Bot"}),
    ],
)
@pytest.mark.slow
def test_a_student_checks_a_zip_in_the_sandbox(tmp_path, compiler, files):
    needs("bwrap", compiler)
    make_zip(tmp_path / "ann.zip", files)
    (scratch := tmp_path / "scratch").mkdir()
    match = ("match", "pick", "./ann.zip", "low", "--sandbox", "--games", 2, "--move-time", 60)
    report = result(*match, cwd=tmp_path, env={"TMPDIR": scratch})
    assert (names(report), report["faulted_games"]) == (["ann", "low"], 0)
    assert (report["differences"][0]["mean"], list(scratch.iterdir())) == (4, [])


def test_a_folder_is_a_player_and_is_refused_in_the_leagues_words(tmp_path):
    ann = add_entry(tmp_path, "ann")
    match = ("match", "pick", "ann/", "b=ann/", "--games", 2, "--move-time", 60)
    report = result(*match, cwd=tmp_path)
    assert (names(report), report["faulted_games"]) == (["ann", "b"], 0)
    (ann / "command.txt").unlink()
    assert "ann/ cannot play. There is no command.txt" in gamehost(*match, cwd=tmp_path).stderr
    (tmp_path / "bob.tar.gz").touch()
    assert "is not a zip" in gamehost("match", "pick", "./bob.tar.gz", cwd=tmp_path).stderr


def test_every_try_is_on_the_same_deal_and_is_kept(tmp_path, entries):
    """With nobody qualified no seed is stored, so each of these runs has another."""
    add_entry(entries, "ann", command=b"sh -c 'head -3 >&2; exit 1'")
    logs = []
    for _ in range(2):
        gamehost("tournament", "pick", "--entries", entries, "--out", tmp_path / "out")
        logs.append((tmp_path / "out/qualifying/ann.log").read_text().splitlines())
    assert logs[0][1] == logs[1][1]
    assert json.loads(logs[0][2])["view"]["deal"] == json.loads(logs[1][2])["view"]["deal"]
    fed = gamehost("trace", tmp_path / "out/qualifying/ann.ndjson", "--input").stdout
    assert fed.splitlines() == logs[1]
