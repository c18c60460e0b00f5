"""Runs the seeds that a survey's file lacks."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from time import monotonic

from solver.engine.limits import Limits
from solver.engine.result import Stop
from solver.errors import InputError, Message, Option
from solver.games.arguments import check_whole
from solver.games.cards import count
from solver.studies.chunks import Task
from solver.studies.parallel import job_count, spread
from solver.studies.survey import cluster
from solver.studies.survey.exports import Exports
from solver.studies.survey.own_player import PlayerError
from solver.studies.survey.store import Store, kept, open_store
from solver.studies.survey.study import Checking, Row, Study
from solver.studies.survey.summary import Survey

SAVE_SECONDS = 0.5
MOST_UNSAVED = 200_000
"""Rows that may wait in memory while another program has the file locked."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Surveyor:
    """How a survey is run: where its work is done, where it is kept, and who is told."""

    task: Task[int, Row]
    out: str | None
    limits: Limits
    jobs: int
    scheduler: str | None
    progress: Callable[[int, int], None]
    note: Callable[[str], None]

    def survey(self, study: Study | None, seeds: range | None, hardest: int, exports: Exports) -> Survey:
        """With no `study`, the file's own; with no `seeds`, all that it holds."""
        check_whole("hardest", hardest, 0, 10**6)
        job_count(self.jobs)
        if self.scheduler is not None:
            cluster.check(self.scheduler, self.jobs)
        if seeds is None and self.out is None:
            raise InputError(
                "name the deals with ", Option("seeds"), ", and the file for them with ", Option("out")
            )
        with open_store(self.out, study, seeds is not None, self.note) as store:
            if study and study.code != store.study.code:
                self.note(f"The player has changed since {self.out} was begun; the results mix its versions.")
            try:
                if seeds:
                    self._run(store, seeds)
            except PlayerError as error:
                found = store.summary(seeds or store.span(), 0)
                so_far = f"Until then it won {found.wins:,} of {count(found.deals, 'game')}. "
                raise error.after(found, Message(so_far, kept(self.out))) from error.__cause__
            found = store.summary(seeds or store.span(), hardest)
            if isinstance(self.task, Checking) and seeds is None and found.checked < found.losses:
                self.note(Message("This is only a report; to check more losses, give ", Option("seeds"), "."))
            if self.limits.is_cancelled:
                return replace(found, stopped=Stop.CANCELLED)
            exports.write(store, found)
        return found

    def _run(self, store: Store, seeds: range) -> None:
        """Results are saved in any order, twice a second even while a deal is slow, and however it ends."""
        check = isinstance(self.task, Checking)
        settled = store.settled(seeds, self.limits, check)
        if not (left := seeds.stop - seeds.start - settled):
            return
        if settled:
            self.note(f"Resuming: {settled:,} done, {left:,} to go.")
        rows: list[Row] = []
        saved, due = 0, monotonic() + SAVE_SECONDS

        def save_if_due(*_: object) -> None:
            nonlocal saved, due
            if monotonic() >= due:
                self.progress(saved + len(rows), left)
                if store.save(rows, self.limits, wait=len(rows) > MOST_UNSAVED):
                    saved += len(rows)
                    rows.clear()
                due = monotonic() + SAVE_SECONDS

        wait = True
        try:
            pending = store.pending(seeds, self.limits, check)
            with closing(self._rows(pending, replace(self.limits, progress=save_if_due))) as results:
                for row in results:
                    rows.append(row)
                    save_if_due()
        except KeyboardInterrupt:
            wait = False
            raise
        finally:
            if not store.save(rows, self.limits, wait and not self.limits.is_cancelled):
                self.note(
                    f"{count(len(rows), 'result')} went unsaved: another program has locked {self.out}."
                )
        self.progress(saved + len(rows), left)

    def _rows(self, seeds: Iterator[int], limits: Limits) -> Generator[Row, None, None]:
        if self.scheduler is None:
            return spread(self.task, seeds, limits, job_count(self.jobs), ordered=False)
        pool = cluster.scheduler(self.task, limits, self.scheduler, self.note, kept(self.out))
        return spread(self.task, seeds, limits, pool, ordered=False)
