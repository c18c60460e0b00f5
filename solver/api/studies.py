"""Many deals: solving them, measuring a win rate, and making them.

The limits are for each deal. Rules are given as `rules`, or one by one, such as `draw=1`.
"""

import datetime
import os
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from solver.analysis.grade import Grade
from solver.engine.limits import DEFAULT_MEMORY, DEFAULT_TIME, Cancel, Limits, Progress, Tally
from solver.engine.lines import Goal
from solver.engine.result import Result
from solver.errors import InputError, Option
from solver.games import Position, RuleFlags, Rules, make_rules
from solver.games.arguments import check_switches, check_type, refusal
from solver.games.cards import listed
from solver.studies.batch import Solving
from solver.studies.finder import Deals, Finder, day_named
from solver.studies.parallel import job_count
from solver.studies.seeds import Dealer

if TYPE_CHECKING:
    from solver.studies.survey.own_player import Strategy
    from solver.studies.survey.summary import Survey

Path: TypeAlias = str | os.PathLike[str]


def solve_many(
    positions: Iterable[Position],
    jobs: int = 1,
    *,
    shortest: bool = False,
    best_score: bool = False,
    max_moves: int | None = None,
    free_recycles: bool = False,
    shorten: bool = False,
    moves: bool = True,
    check: bool = False,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
    nodes: int | None = None,
    cancel: Cancel | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """The result of `solve` for each position, lazily and in order, from `jobs` threads (0: one a core).

    `moves=False` is much quicker: each win is still replayed, but its line is not kept. A position that
    cannot be solved raises InputError in its turn. After `cancel` is set, the next result says so, and
    is the last.
    """
    check_type("positions", positions, Iterable, "positions, such as a list of them")
    goal = Goal(
        shortest=shortest,
        best_score=best_score,
        max_moves=max_moves,
        free_recycles=free_recycles,
        shorten=shorten,
    )
    check_switches(moves=moves, check=check)
    limits = Limits(time, memory, nodes, cancel, progress)
    return Solving(goal, moves, check).results(positions, limits, job_count(jobs))


def find_deals(
    seed: int | None = None,
    count: int = 1,
    *,
    winnable: bool = False,
    difficulty: str | None = None,
    daily: datetime.date | str | bool | None = None,
    to: str = "deck",
    jobs: int = 1,
    numbering: str | None = None,
    game: str | None = None,
    rules: Rules | RuleFlags | None = None,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
    nodes: int | None = None,
    cancel: Cancel | None = None,
    progress: Tally | None = None,
    **flags: object,
) -> Deals:
    """The first `count` deals from `seed` on (by default, a random one), with their text in format `to`.

    `winnable` skips those that are not proved so, and `difficulty` also those of other grades. `daily`,
    a date or True for today, gives that day's own deals, the same on every machine and in every release.
    Raises InputError, rather than search for ever, if the rules or the limits make them too rare.
    """
    check_switches(winnable=winnable)
    check_type("to", to, str, "the name of a format")
    if difficulty not in (None, *Grade):
        raise refusal("difficulty", listed(list(Grade), "or"), difficulty)
    finder = Finder(
        dealer=_dealer(numbering, game, rules, flags),
        seed=seed,
        daily=day_named(daily),
        count=count,
        format=to.lower(),
        winnable=winnable,
        difficulty=None if difficulty is None else Grade(difficulty),
    )
    return finder.find(Limits(time, memory, nodes, cancel), jobs, _listener("progress", progress))


def survey(
    seeds: range | None = None,
    out: Path | None = None,
    *,
    numbering: str | None = None,
    game: str | None = None,
    rules: Rules | RuleFlags | None = None,
    fair: bool = False,
    player: "Strategy | str | None" = None,
    against: str | None = None,
    effort: float | None = None,
    sample_seed: int | None = None,
    check: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    hardest: int = 10,
    csv: Path | None = None,
    plot: Path | None = None,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
    nodes: int | None = None,
    cancel: Cancel | None = None,
    progress: Tally | None = None,
    note: Callable[[str], None] | None = None,
    **flags: object,
) -> "Survey":
    """Measure how many of these deals can be won or, with `fair` or `player`, are won without peeking.

    The SQLite file `out` keeps each result, so the same call resumes a survey that was stopped.
    Without `seeds`, it reports what the file holds. `note` is given remarks for the user. With `check`, each
    loss gets a proof, which is checked and not kept.

    `player` is "fair", "tips", "random", or your own `function(position, rng)`, which is compared
    `against` one of those (by default, "tips"). If it fails, PlayerError names the seed.
    """
    from solver.studies.survey.exports import Exports
    from solver.studies.survey.own_player import Trial, identify
    from solver.studies.survey.run import Surveyor
    from solver.studies.survey.study import PLAYERS, Checking, Study

    check_switches(fair=fair, check=check)
    own = None if player in (None, *PLAYERS) else player
    name, code = (str(player or "fair") if player or fair else None, None) if own is None else identify(own)
    study = Study.chosen(_dealer(numbering, game, rules, flags), name, effort, sample_seed, against, code)
    if check and name:
        raise InputError(Option("check"), " proves that deals cannot be won, so it does not go with a player")
    if seeds is not None:
        study.dealer.check(seeds)
    surveyor = Surveyor(
        task=Checking(study) if check else study if own is None else Trial(study, own),
        out=_path("out", out),
        limits=Limits(time, memory, nodes, cancel),
        jobs=jobs,
        scheduler=scheduler,
        progress=_listener("progress", progress),
        note=_listener("note", note),
    )
    exports = Exports(surveyor.out, _path("csv", csv), _path("plot", plot))
    stated = seeds or numbering or game or rules or flags or name
    return surveyor.survey(study if stated else None, seeds, hardest, exports)


def _dealer(
    numbering: str | None, game: str | None, rules: Rules | RuleFlags | None, flags: RuleFlags
) -> Dealer:
    if isinstance(rules, Rules):
        game, rules = game or rules.game, rules.to_json()
    check_type("numbering", numbering, (str, type(None)), "the name of a program")
    return Dealer(make_rules(game, flags, rules), "patience" if numbering is None else numbering)


def _path(name: str, path: Path | None) -> str | None:
    if path is None:
        return None
    check_type(name, path, (str, os.PathLike), "the name of a file")
    return os.fspath(path)


def _listener(name: str, function: Callable[..., None] | None) -> Callable[..., None]:
    if function is not None and not callable(function):
        raise refusal(name, "a function", function)
    return function or (lambda *_: None)
