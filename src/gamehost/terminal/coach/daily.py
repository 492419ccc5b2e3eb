"""`play --daily`: the first try, and then the result beside the expert's."""

from contextlib import suppress

from rich.text import Text

from gamehost.bots.limits import BotLimits
from gamehost.bots.pool import BotPool
from gamehost.coach.daily import SEAT, Daily, WithoutResult, stop_if_endless
from gamehost.coach.position import GameSoFar
from gamehost.core.errors import NoHint
from gamehost.core.parts import adviser_of
from gamehost.core.text import counted, number, printable
from gamehost.hosting.link import Link
from gamehost.hosting.started_game import GameSupplies, StartedGame
from gamehost.records.paths import shell_word
from gamehost.records.playback import Playback, open_playback
from gamehost.terminal.coach.practice import play_on
from gamehost.terminal.coach.review import ReviewTour, review_with_progress
from gamehost.terminal.coach.view import Choice, Heading, Stopped
from gamehost.terminal.frontend import Frontend, known_game
from gamehost.widgets.layout import ACCENT, FAINT

_LEAVE = Choice("leave", "enter escape", "leave")
_REVIEW = Choice("review", "v", "review")
_PRACTICE = Choice("practice", "p", "practise it")


def run_daily(frontend: Frontend, daily: Daily) -> None:
    daily.begin()
    if not daily.is_done():
        _play(frontend, daily)
    if daily.is_done():
        with suppress(Stopped):
            _show_result(frontend, daily)


def _play(frontend: Frontend, daily: Daily) -> None:
    with (
        BotPool(BotLimits()) as pool,
        StartedGame(daily.path, GameSupplies(pool, frontend.warn, saves=False)) as started,
    ):
        link = Link(started.loop, [SEAT], hints=False)
        started.begin(WithoutResult if stop_if_endless(started.loop) else lambda whole: whole)
        try:
            frontend.play(known_game(frontend, link, f"daily {daily.day}"), again=False)
        finally:
            if started.how_to_go_on():  # not --daily, which after midnight begins another game
                frontend.say(f"Saved. To go on: gamehost play --resume {shell_word(daily.path)}")


def _show_result(frontend: Frontend, daily: Daily) -> None:
    playback = open_playback(daily.path)
    playback.verify()
    setup, score = playback.setup, playback.table.scores()[SEAT]
    heading = Heading(f"{setup.title} · daily {daily.day}")
    rival = "the expert" if daily.expert() == "expert" else f"the {daily.expert()} bot"
    expert = daily.expert_loop(setup)
    while expert.step():
        share = min(expert.move_count / max(playback.loop.move_count, 1), 1)
        frontend.questions.progress(heading, printable(f"T{rival[1:]} plays your game"), share)
    expert_score = expert.table.scores()[SEAT]
    accuracy = _accuracy(frontend, Playback(playback.record))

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
    while (choice := frontend.questions.page(heading, lines, choices)) != _LEAVE:
        if choice == _PRACTICE:
            play_on(frontend, GameSoFar(setup, (), SEAT))
        else:
            with suppress(Stopped):
                ReviewTour(frontend, Playback(playback.record), SEAT, True).run()


def _accuracy(frontend: Frontend, playback: Playback) -> list[str]:
    with suppress(NoHint, Stopped):
        if (accuracy := review_with_progress(frontend, playback, SEAT).accuracy) is not None:
            return [f"accuracy {accuracy:.0f}"]
    return []
