"""The sentences of a report."""

from math import floor, log10

from gamehost.arena.plan import NotQualified, Plan
from gamehost.arena.report.fields import RunReport
from gamehost.arena.run.batch import FaultNote
from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.stats.standings import Difference
from gamehost.arena.stats.stopping import DEALS_TO_RULE_OUT_UPSETS
from gamehost.arena.stored_paths import path_from_text
from gamehost.bots.trace import trace_path
from gamehost.core.text import counted, printable
from gamehost.estimates.intervals import Interval


def heading(report: RunReport, progress: RunProgress) -> str:
    seed, played = printable(report.seed), extent(report, progress)
    against = f" against {', '.join(map(printable, report.against))}" if report.against else ""
    return f"{report.game}{against}: {played}, in {report.seconds:.1f} s. Seed: {seed}"


def extent(report: RunReport, progress: RunProgress) -> str:
    games = counted(report.games, "game")
    if not report.finished:
        state = "still playing, after" if progress.is_under_way else "stopped after"
        games = f"{state} {report.games:,} of {counted(progress.plan.total_games, 'game')}"
    tables = f" at {counted(report.tables, 'table')}" if report.tables else ""
    return f"{games} from {counted(report.deals, 'deal')}{tables}"


def ranking_words(report: RunReport) -> list[str]:
    """What a tournament's places go by, and which neighbours are too close to tell apart."""
    if not report.tables or len(report.players) < 2:
        return []
    by_rating = report.ranked_by == "rating"
    measure = "rating, which counts only who finished ahead" if by_rating else "mean score"
    said = [f"Ranked by {measure}."]
    run: list[str] = []
    for each in report.ranking():
        run.append(printable(report.players[each.player].name))
        if not each.is_close_to_next:
            said += [_too_close(run)] if len(run) > 1 else []
            run = []
    return said


def _too_close(run: list[str]) -> str:
    if len(run) == 2:
        return f"{run[0]} and {run[1]} are too close to tell apart."
    return f"From {run[0]} down to {run[-1]}, each is too close to the next to tell apart."


def verdicts(differences: list[Difference], progress: RunProgress) -> list[str]:
    rule, plan = progress.rule, progress.plan
    is_duel = plan.seats == 2 and not plan.candidates and progress.tallies[0].is_zero_sum
    if not (rule and differences):
        return [verdict(difference, is_duel) for difference in differences]
    first, *rest = differences
    said = verdict(first, is_duel)
    if rule.within and rule.is_within:
        pair = f"{printable(first.ahead)} and {printable(first.behind)}"
        small = f"{pair} differ by less than {rule.within:g} a game"
        if not first.real:
            small += f" (95% interval {span(first.ci95, decimals([first.ci95]))})"
        if is_duel:
            small += f" in mean score, so neither wins {rule.within / 2:g} a game from the other"
        said = f"{said} But {small}." if first.real else f"{small}."
    if progress.is_settled:
        said += " That settled the match."
    elif rule.deals <= DEALS_TO_RULE_OUT_UPSETS:
        fewest = _fewest_games_to_stop(progress.plan)
        if first.games_needed is None:
            said += f" To rule out rare upsets, --stop-early needs {fewest:,} games or more."
        elif first.games_needed == fewest:
            said += " --stop-early needs that many to rule out rare upsets."
    return [said, *map(verdict, rest)]


def seating_words(plan: Plan, given: int) -> str:
    """What a command line does not show: who the candidates are, and who fills the table."""
    names, said = [printable(player.name) for player in plan.players], []
    if plan.candidates:
        candidates, opponents = names[: plan.candidates], names[plan.candidates :]
        said.append(f"Candidates: {', '.join(candidates)}. Against each: {', '.join(opponents)}.")
    if fillers := plan.players[given:]:
        said.append(f"The default bot, {printable(fillers[0].source)}, fills the table.")
        said += ["Each opponent takes an --against of its own."] if plan.candidates else []
    return " ".join(said)


def cap_too_low(plan: Plan) -> str:
    """A warning, if --games ends the match before --stop-early could."""
    if not plan.stop_early or plan.rounds > DEALS_TO_RULE_OUT_UPSETS:
        return ""
    return (
        f"--games {plan.games:,} is too few for --stop-early, which can settle nothing before "
        f"{_fewest_games_to_stop(plan):,} games. Raise --games, or play a fixed number without it."
    )


def _fewest_games_to_stop(plan: Plan) -> int:
    return (DEALS_TO_RULE_OUT_UPSETS + 1) * plan.sides


def verdict(difference: Difference, is_duel: bool = False) -> str:
    """In a duel one's gain is the other's loss, so the winnings are half the difference."""
    ahead, behind = printable(difference.ahead), printable(difference.behind)
    if difference.ci95 is None:
        return f"One deal cannot tell {ahead} from {behind}. Play more with --games."
    if difference.identical:
        return f"{ahead} and {behind} scored the same on every deal: no difference shows."
    share = 0.5 if is_duel else 1
    mean, ci95 = share * difference.mean, (share * difference.ci95[0], share * difference.ci95[1])
    places = decimals([ci95])
    interval = f"95% interval {span(ci95, places)}"
    if mean == 0:
        return f"{ahead} and {behind} are level ({interval}): no difference shows."
    size = f"{mean:,.{max(places, -floor(log10(mean)))}f} a game"  # it never reads as 0
    lead = f"wins {size} from {behind}" if is_duel else f"is ahead of {behind} by {size}"
    lead = f"{ahead} {lead} ({interval})"
    if difference.real:
        return f"{lead}. The difference is real."
    doubt = "but that is from very few deals" if difference.ci95[0] > 0 else "which could be luck"
    return f"{lead}, {doubt}. About {difference.games_needed:,} games would tell."


def earlier_games(progress: RunProgress) -> str:
    if not progress.restored_games:
        return ""
    games = counted(progress.restored_games, "game")
    advice = "" if progress.plan.league else " If a bot has changed since, use a new folder."
    return f"An earlier run in this folder played {games} of these.{advice}"


def not_qualified_words(entrant: NotQualified, with_reason: bool = True) -> str:
    news, reason = f"{printable(entrant.name)} did not qualify.", printable(entrant.reason, "\n")
    return f"{news} {reason}" if with_reason else news


def scoring_words(report: RunReport) -> list[str]:
    """What a reader must know to read the scores rightly."""
    said = []
    if report.low_wins:
        said.append("The lowest score wins.")
    if report.luck_adjusted:
        said.append("Means, intervals and differences have the luck taken out. Wins have not.")
    return said


def remarks(report: RunReport) -> list[str]:
    if not report.players:
        return ["No entrant has qualified."]
    said = scoring_words(report)
    if report.finished and (idle := sum(not player.games for player in report.players)):
        said.append(f"Too few --tables left {counted(idle, 'player')} with no game.")
    if report.cooperative:
        said.append("The seats play together, so the score is the team's and nobody beats anybody.")
    if report.move_limit_games:
        games = counted(report.move_limit_games, "game")
        said.append(f"{games} reached the move limit, and the scores at that point count.")
    if report.faulted_games:
        said.append(
            f"Faults touched {report.faulted_games:,} of {counted(report.games, 'game')}. "
            "After a fault the host plays that seat's first legal move, so fix the faults "
            "before you trust the figures."
        )
    return said


def fault_words(note: FaultNote, plan: Plan, folder: OutFolder | None) -> str:
    """What happened, and how to find the game again."""
    game = folder.record_path(note.game) if folder else f"seed {plan.seed_of(note.game)}"
    where = f"in seat {note.seat} at move {note.move:,} of deal {note.deal:,} ({game})"
    opening = printable(f"{note.player} has a fault ({note.kind}) {where}.")
    lines = [opening, printable(note.message, keep="\n")]
    if folder and (trace := trace_path(folder.record_path(note.game), note.seat)).exists():
        from gamehost.bots.feeding import feed_command  # process machinery is slow to load

        settings = folder.settings
        assert settings
        source = next(player.source for player in plan.players if player.name == note.player)
        began_in = settings.working_folder and str(path_from_text(settings.working_folder))
        folders = settings.folder_of(note.player), began_in
        command = feed_command(trace, source, settings.limits, *folders)
        lines.append(f"To give it the same input alone: {printable(command)}")
    return "\n".join(lines)


def decimals(intervals: list[Interval | None]) -> int:
    """Enough decimal places to show two figures of the narrowest interval's width."""
    widths = [high - low for low, high in filter(None, intervals) if 0 < high - low < 1e100]
    return min(max(1 - floor(log10(min(widths))), 1), 9) if widths else 2


def span(interval: Interval | None, places: int) -> str:
    """Of an interval that excludes zero, no bound reads as zero."""
    if not interval:
        return "-"
    excludes_zero = interval[0] > 0 or interval[1] < 0
    return " to ".join(
        f"{bound:z,.{places}f}" if round(bound, places) or not excludes_zero else _one_figure(bound)
        for bound in interval
    )


def _one_figure(small: float) -> str:
    return f"{small:.{-floor(log10(abs(small)))}f}" if abs(small) >= 1e-9 else f"{small:.0e}"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    milliseconds = seconds * 1000
    return f"{milliseconds:.{0 if milliseconds >= 10 else 1 if milliseconds >= 1 else 3}f} ms"
