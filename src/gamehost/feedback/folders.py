"""`gamehost report --feedback`: a folder for each entrant."""

import re
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path

from gamehost.arena.plan import NotQualified
from gamehost.arena.report.public import PublicResult, Row, has_deals_to_keep, seed_warning
from gamehost.arena.report.text import progress_bar
from gamehost.arena.stored_paths import file_name, short_digest
from gamehost.arena.stored_run import StoredRun
from gamehost.core.errors import UsageError
from gamehost.core.files import replace_file
from gamehost.core.parts import adviser_of
from gamehost.feedback.letter import Letter
from gamehost.feedback.reviews import review_some, sample
from gamehost.worker_pool import map_in_workers

_LETTER = "feedback.md"
_SEAL = re.compile(r"(.*)\n<!-- gamehost (\w+) ([\w. ]*)-->\n", re.DOTALL)


def write_feedback(run: StoredRun, out: Path, jobs: int, warn: Callable[[str], None]) -> int:
    """For a league's entrants, or else for every player. Returns how many there are."""
    run.refuse_among_entries(out, "--feedback")
    plan, result = run.progress.plan, PublicResult(run.progress)
    league, rows, left_out = plan.league, result.rows, []
    if league:
        rows = [row for row in rows if plan.players[row.player].name in league.versions]
        left_out = [each for each in league.not_qualified if each.name not in league.versions]
    names = [each.name for each in left_out] + [row.name for row in rows]
    folders = [out / file_name(name) for name in names]
    for folder in folders:  # so that a refusal comes before the long part
        _own_files(folder)
    letters = _letters(run, result, left_out, rows, jobs)
    with progress_bar(len(folders), "entrants") as show_progress, closing(letters):
        for done, folder in enumerate(folders):
            show_progress(done)
            _write(folder, next(letters))
    if warning := seed_warning(plan):
        warn(warning)
    return len(folders)


def _letters(
    run: StoredRun, result: PublicResult, left_out: list[NotQualified], rows: list[Row], jobs: int
) -> Generator[Letter]:
    for entrant in left_out:
        letter = Letter(run, result, entrant.name)
        letter.add_refusal(entrant)
        yield letter
    plan = run.progress.plan
    review = partial(review_some, with_moves=not has_deals_to_keep(run.progress))
    samples = (sample(run, row.player) for row in rows)
    with closing(map_in_workers(review, samples, min(jobs, len(rows)))) as reviews:
        for row in rows:
            letter = Letter(run, result, plan.players[row.player].name)
            letter.add_results(row)
            if adviser_of(plan.game):
                letter.add_review(*next(reviews), row.standing.games)
            yield letter


def _write(folder: Path, letter: Letter) -> None:
    own = _own_files(folder)
    for name in letter.files.keys() - own:
        if (folder / name).exists():
            raise _not_ours(folder / name)
    folder.mkdir(parents=True, exist_ok=True)
    seal = f"\n<!-- gamehost {short_digest(letter.text)} {' '.join([*letter.files, ''])}-->\n"
    for name in own - letter.files.keys():
        (folder / name).unlink(missing_ok=True)
    for name, data in ({_LETTER: (letter.text + seal).encode()} | letter.files).items():
        replace_file(folder / name, data)


def _own_files(folder: Path) -> set[str]:
    """A letter ends with its digest and the files beside it. One that was edited is the user's."""
    if not (path := folder / _LETTER).exists():
        return set()
    sealed = _SEAL.fullmatch(path.read_text("utf-8", "replace"))
    if not sealed or short_digest(sealed[1]) != sealed[2]:
        raise _not_ours(path)
    return set(sealed[3].split())


def _not_ours(path: Path) -> UsageError:
    return UsageError(f"{path} is not as gamehost wrote it. Give --feedback another folder.")
