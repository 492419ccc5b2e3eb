"""`play --daily`: the first try, and then the result beside the expert's."""

from contextlib import suppress

from rich.text import Text

from gamehost.coach.daily import SEAT, Daily, EndlessStop, WithoutResult
from gamehost.coach.position import GameSoFar
from gamehost.core.errors import NoHint
from gamehost.core.parts import adviser_of
from gamehost.core.table import is_endless
from gamehost.core.text import counted, printable
from gamehost.hosting.link import Link
from gamehost.records.paths import shell_word
from gamehost.records.playback import Playback, open_playback
from gamehost.records.record_files import RecordFiles
from gamehost.terminal.coach.practice import joined, play_on, play_out
from gamehost.terminal.coach.review import ReviewTour, review_with_progress
from gamehost.terminal.coach.view import Choice, CoachView, Heading, Stopped
from gamehost.terminal.frontend import Frontend
from gamehost.terminal.model.phrases import number
from gamehost.widgets.layout import ACCENT, FAINT

_LEAVE = Choice("leave", "enter escape", "leave")
_REVIEW = Choice("review", "v", "review")
_PRACTICE = Choice("practice", "p", "practise it")


def run_daily(frontend: Frontend, view: CoachView, daily: Daily) -> None:
    daily.begin()
    if not daily.is_done():
        _play(frontend, daily)
    if daily.is_done():
        with suppress(Stopped):
            _show_result(frontend, view, daily)


def _play(frontend: Frontend, daily: Daily) -> None:
    with RecordFiles(frontend.warn) as files:
        files.add_existing(daily.path)
        playback = open_playback(daily.path)
        loop = playback.loop
        link = Link(loop, [SEAT], hints=False)
        game = joined(frontend, link, playback.run, f"daily {daily.day}", is_practice=False)
        recorder = files.recorder(playback.record)
        loop.listen(WithoutResult(recorder) if is_endless(loop.table) else recorder)
        loop.listen(EndlessStop(loop))
        try:
            play_out(frontend, loop, game)
        finally:
            if loop.outcome is None and loop.table.turn is not None and files.paths:
                # Not --daily, which after midnight would begin another game.
                frontend.say(f"Saved. To go on: gamehost play --resume {shell_word(daily.path)}")


def _show_result(frontend: Frontend, view: CoachView, daily: Daily) -> None:
    playback = open_playback(daily.path)
    playback.verify()
    setup, score = playback.setup, playback.table.scores()[SEAT]
    heading = Heading(f"{setup.title} · daily {daily.day}")
    rival = "the expert" if daily.expert() == "expert" else f"the {daily.expert()} bot"
    expert = daily.expert_loop(setup)
    while expert.step():
        share = min(expert.move_count / max(playback.loop.move_count, 1), 1)
        view.progress(heading, printable(f"T{rival[1:]} plays your game"), share)
    expert_score = expert.table.scores()[SEAT]
    accuracy = _accuracy(view, Playback(playback.record))

    gap, streak = (expert_score - score if setup.low_wins else score - expert_score), daily.streak()
    standing = f"{number(abs(gap))} {'ahead of' if gap > 0 else 'behind'}" if gap else "level with"
    figures = [f"{number(score)} ({standing} {rival})", *accuracy, f"streak {streak}"]
    share_line = printable(f"gamehost {setup.title} daily {daily.day}: {', '.join(figures)}")
    lines = [
        Text(f"Your score: {number(score)}", ACCENT),
        Text(printable(f"On the same luck, {rival} scored {number(expert_score)}.")),
        Text(),
        Text(f"Streak: {counted(streak, 'day')}", "bold"),
        Text("Only the first try counts. The next game comes at midnight UTC.", FAINT),
        Text(),
        Text("To share:", FAINT),
        Text(share_line),
    ]
    choices = [_LEAVE, *([_REVIEW] if adviser_of(setup.game) else []), _PRACTICE]
    if not frontend.is_plain:  # so that it can be copied once the screen has gone
        frontend.say(share_line)
    while (choice := view.page(heading, lines, choices)) != _LEAVE:
        if choice == _PRACTICE:
            play_on(frontend, GameSoFar(setup, (), SEAT))
        else:
            with suppress(Stopped):
                ReviewTour(frontend, view, Playback(playback.record), SEAT, True).run()


def _accuracy(view: CoachView, playback: Playback) -> list[str]:
    with suppress(NoHint, Stopped):
        if (accuracy := review_with_progress(view, playback, SEAT).accuracy) is not None:
            return [f"accuracy {accuracy:.0f}"]
    return []
