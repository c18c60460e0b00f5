"""A survey's SQLite file. A seed is its row's key and a write is a transaction, so none counts twice.

The file has a write-ahead log, so that programs that read it hold up no write.
"""

import json
import os
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from math import inf
from pathlib import Path
from time import sleep
from typing import Any

from solver.engine.limits import Limits
from solver.engine.result import Stop, Unchecked
from solver.errors import InputError, Message, Option
from solver.studies.survey.study import CHECKED, Row, Study
from solver.studies.survey.summary import HardDeal, Pairing, Survey

APPLICATION_ID = int.from_bytes(b"PtSv")
COLUMNS = ("seed", "outcome", "nodes", "seconds", "stopped", "verdict", "rival", "proof")
"""Those of a Row. `verdict` and `rival` are for a user's own player."""

FORMAT = 3
_DEALS = """(seed PRIMARY KEY, outcome TEXT NOT NULL, nodes INTEGER, seconds REAL NOT NULL,
    stopped TEXT, time_limit REAL, memory_limit REAL, verdict TEXT, rival TEXT, proof TEXT) WITHOUT ROWID"""
_MAKING = (
    "CREATE TABLE study (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"CREATE TABLE deals {_DEALS}",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
_FROM_FORMAT = {
    1: (
        f"CREATE TABLE wider {_DEALS}",
        "INSERT INTO wider SELECT *, NULL, NULL, NULL FROM deals",
        "DROP TABLE deals",
        "ALTER TABLE wider RENAME TO deals",
    ),
    2: ("ALTER TABLE deals ADD COLUMN proof TEXT",),
}

_PAST_INTEGERS = 1 << 63
_IN_RANGE = "seed BETWEEN :first AND :last"
_HAD_LIMITS = "IN ('time', 'memory') AND time_limit >= :time AND memory_limit >= :memory"
_SETTLED = f"(outcome != 'undecided' OR stopped = 'nodes' AND nodes >= :nodes OR stopped {_HAD_LIMITS})"
_PROOF_SETTLED = f"(outcome != 'unwinnable' OR proof IN ('{CHECKED}', 'rules') OR proof {_HAD_LIMITS})"
_CAUSES = {cause.value: cause for cause in (*Stop, *Unchecked)}
_BLOCK = 4096
_MAGIC = b"SQLite format 3\0"
_BUSY_SECONDS = 0.05  # SQLite waits this long for a lock, deaf to Ctrl-C.


class _BusyError(Exception):
    """Another program holds a lock."""


@contextmanager
def open_store(
    path: str | None, study: Study | None, writing: bool, note: Callable[[str], None]
) -> Iterator["Store"]:
    """The survey in a file, which is made if it is new. With no path, one that lasts until it is closed.

    With a `study`, a file that holds another is refused.
    """
    address = "" if path is None else _address(path, writing)
    name = "the survey's temporary file" if path is None else path
    try:
        connection = sqlite3.connect(address, timeout=_BUSY_SECONDS, isolation_level=None, uri=True)
        with closing(connection):
            yield Store(connection, name, study, writing, note)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise InputError(f"cannot write {name}: {error}; make room on the disk. ", kept(path)) from None
        raise InputError(f"cannot use {name}: {error}") from None


def kept(path: str | None) -> Message:
    """What became of the results of a survey that failed."""
    if path is None:
        return Message("Nothing was kept, as there is no ", Option("out"))
    return Message(f"The results so far are saved in {path}, and the same command resumes")


def _address(path: str, writing: bool) -> str:
    """The URI. A foreign file is refused before SQLite, which might tidy it, has opened it."""
    folder = os.path.dirname(path) or "."
    if not os.path.exists(path):
        if not writing or not path:
            raise InputError(f"no such file: {path!r}; to start a survey, give a name and ", Option("seeds"))
        if not os.path.isdir(folder):
            raise InputError(f"cannot write {path}: there is no folder {folder}")
    elif not os.path.isfile(path):
        raise InputError(f"{path} is not a file, so it cannot hold a survey")
    else:
        with open(path, "rb") as file:
            header = file.read(100)
        ours = header.startswith(_MAGIC) and int.from_bytes(header[68:72]) == APPLICATION_ID
        if not ours and (header or not writing):
            raise InputError(
                f"{path} is not a survey file, and was left as it is; choose another ", Option("out")
            )
    # To read where no log can be made, SQLite must be told that nobody is writing.
    frozen = not (writing or os.access(folder, os.W_OK) or os.path.exists(f"{path}-wal"))
    # SQLite allows no host in an address, so the server of a Windows share is kept in the path.
    return re.sub("^file://(?!/)", "file:////", Path(path).absolute().as_uri()) + "?immutable=1" * frozen


class Store:
    def __init__(
        self,
        connection: sqlite3.Connection,
        name: str,
        study: Study | None,
        writing: bool,
        note: Callable[[str], None],
    ) -> None:
        self._sql, self._name, self._note = connection, name, note
        if study is not None and self._version() == 0:
            self._patiently(lambda: self._upgrade(0, _MAKING, study))
        if (version := self._version()) > FORMAT:
            raise InputError(
                f"{name} has survey format {version}, and this patience reads up to {FORMAT}; "
                "use a newer patience"
            )
        try:
            settings = {key: json.loads(value) for key, value in self._all("SELECT * FROM study")}
            self.study = Study.from_settings(settings)
        except (KeyError, TypeError, ValueError):
            raise InputError(f"cannot use {name}: its record of the rules is damaged") from None
        if study is not None and study != self.study:
            advice = Message("; give the same options, or choose another ", Option("out"))
            raise InputError(f"{name} holds a survey with ", self.study.unlike(study), advice)
        if version in _FROM_FORMAT and writing:  # A report needs no new column, and may be read-only.
            self._patiently(lambda: self._upgrade(version, _FROM_FORMAT[version]))

    def save(self, rows: Sequence[Row], limits: Limits, wait: bool = True) -> bool:
        """Add all the rows or, if the file is locked and we need not `wait`, none.

        A row replaces only an undecided deal or, if it has a proof or a win, a loss that was not checked.
        """
        if not rows:
            return True
        rows = sorted(rows, key=lambda row: row[0])  # Pages fill up best in order.
        keyed = rows if rows[-1][0] < _PAST_INTEGERS else [(_key(row[0]), *row[1:]) for row in rows]
        names = (*COLUMNS[: len(rows[0])], "time_limit", "memory_limit")
        cut = f"?5 NOTNULL OR ?8 != '{CHECKED}'" if "proof" in names else "?5 NOTNULL"
        had = [f"CASE WHEN {cut} THEN {min(limit, 1e308)!r} END" for limit in (limits.time, limits.memory)]
        values = [f"?{number}" for number in range(1, len(rows[0]) + 1)] + had
        statement = f"""INSERT INTO deals ({", ".join(names)}) VALUES ({", ".join(values)})
            ON CONFLICT (seed) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in names[1:])}
            WHERE outcome = 'undecided' OR outcome = 'unwinnable' AND proof IS NOT '{CHECKED}'
            AND (excluded.proof NOTNULL OR excluded.outcome = 'winnable')"""

        def write() -> None:
            self._sql.execute("PRAGMA journal_mode = WAL")
            self._sql.execute("PRAGMA synchronous = NORMAL")
            with self._transaction():
                self._sql.executemany(statement, keyed)

        try:
            self._patiently(write, wait)
        except _BusyError:
            return False
        return True

    def settled(self, seeds: range, limits: Limits, check: bool = False) -> int:
        """How many of these seeds are decided and, if wanted, checked, or have already had these limits."""
        return int(self._all(f"SELECT count(*) {_settled(check)}", seeds, limits)[0][0])

    def pending(self, seeds: range, limits: Limits, check: bool = False) -> Iterator[int]:
        """The seeds that are not settled, looked up a block at a time."""

        def left(start: int) -> Sequence[int]:
            block = range(start, min(start + _BLOCK, seeds.stop))
            if (settled := self.settled(block, limits, check)) in (0, len(block)):
                return block[settled:]
            done = self._all(f"SELECT seed {_settled(check)}", block, limits)
            return sorted(set(block).difference(int(seed) for (seed,) in done))

        return chain.from_iterable(map(left, seeds[::_BLOCK]))

    def span(self) -> range:
        """From the lowest seed in the file to the highest."""
        ((first, last),) = self._all("SELECT (SELECT min(seed) FROM deals), (SELECT max(seed) FROM deals)")
        if first is None:
            raise InputError(f"{self._name} holds no deals yet; give ", Option("seeds"))
        return range(int(first), int(last) + 1)

    def summary(self, seeds: range, hardest: int) -> Survey:
        """The hardest deals are the undecided ones, then those that took the most nodes."""
        won, lost, *_ = self.study.outcomes
        proof = "proof" if self._version() == FORMAT else "NULL"
        query = f"""SELECT count(*), count(*) FILTER (WHERE outcome = '{won}'),
            count(*) FILTER (WHERE outcome = '{lost}'), count(*) FILTER (WHERE {proof} = '{CHECKED}'),
            count({proof}), total(seconds) FROM deals WHERE {_IN_RANGE}"""
        ((deals, wins, losses, checked, tried, seconds),) = self._all(query, seeds)  # GROUP BY would sort.
        query = f"""SELECT seed, proof FROM deals WHERE {_IN_RANGE} AND proof != '{CHECKED}'
            ORDER BY proof = 'rules', seed LIMIT {hardest:d}"""
        unchecked = self._all(query, seeds) if tried > checked else []
        query = f"""SELECT {", ".join(COLUMNS[:5])} FROM deals WHERE {_IN_RANGE} AND nodes IS NOT NULL
            ORDER BY outcome = 'undecided' DESC, nodes DESC, seed LIMIT {hardest:d}"""
        return Survey(
            study=self.study,
            seeds=seeds,
            wins=wins,
            losses=losses,
            undecided=deals - wins - losses,
            checked=checked,
            unchecked=tuple((int(seed), _CAUSES[cause]) for seed, cause in unchecked),
            seconds=seconds,
            hardest=tuple(HardDeal(int(seed), *rest) for seed, *rest in self._all(query, seeds)),
            pairing=self._pairing(seeds) if self.study.against else None,
        )

    def rows(self, seeds: range) -> Iterator[Row]:
        """In order of seed. No lock is held between blocks."""
        query = f"SELECT {', '.join(self.columns)} FROM deals WHERE {_IN_RANGE} ORDER BY seed LIMIT {_BLOCK}"
        while seeds and (block := self._all(query, seeds)):
            yield from ((int(seed), *rest) for seed, *rest in block)
            seeds = range(int(block[-1][0]) + 1, seeds.stop)

    @property
    def columns(self) -> tuple[str, ...]:
        """Those of a table of the deals."""
        return COLUMNS[: 7 if self.study.against else 5]

    def _pairing(self, seeds: range) -> Pairing:
        tests = (
            "verdict = 'winnable'",
            "verdict = 'undecided'",
            "rival = 'won'",
            "rival = 'won' AND outcome = 'won'",
        )
        counts = ", ".join(f"count(*) FILTER (WHERE {test})" for test in tests)
        return Pairing(*self._all(f"SELECT {counts} FROM deals WHERE {_IN_RANGE}", seeds)[0])

    def _version(self) -> int:
        return int(self._all("PRAGMA user_version")[0][0])

    def _upgrade(self, version: int, statements: Sequence[str], study: Study | None = None) -> None:
        with self._transaction():
            if self._version() == version:  # Another survey may have got there first.
                for statement in (*statements, f"PRAGMA user_version = {FORMAT}"):
                    self._sql.execute(statement)
                pairs = [(key, json.dumps(value)) for key, value in study.settings().items()] if study else []
                self._sql.executemany("INSERT INTO study VALUES (?, ?)", pairs)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._sql:
            self._sql.execute("BEGIN IMMEDIATE")
            yield

    def _all(self, query: str, seeds: range = range(0), limits: Limits | None = None) -> list[Any]:
        values: dict[str, object] = {"first": _key(seeds.start), "last": _key(seeds.stop - 1)}
        if limits:
            values |= {
                "time": min(limits.time, 1e308),
                "memory": min(limits.memory, 1e308),
                "nodes": limits.nodes or inf,
            }
        return list(self._patiently(lambda: self._sql.execute(query, values).fetchall()))

    def _patiently(self, action: Callable[[], Any], wait: bool = True) -> Any:
        """Try again for as long as another program holds a lock, in a way that Ctrl-C can end."""
        tries = 0
        while True:
            try:
                return action()
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise
            if not wait:
                raise _BusyError
            if (tries := tries + 1) == 20:
                self._note(f"Waiting for another program to unlock {self._name}.")
            sleep(_BUSY_SECONDS)


def _settled(check: bool) -> str:
    return f"FROM deals WHERE {_IN_RANGE} AND {_SETTLED}" + f" AND {_PROOF_SETTLED}" * check


def _key(seed: int) -> int | str:
    """SQLite sorts all text after all numbers, so the keys are in the order of the seeds."""
    return seed if seed < _PAST_INTEGERS else f"{seed:020}"
