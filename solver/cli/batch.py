"""`patience batch`."""

import json
import sys
from collections import Counter
from contextlib import closing
from typing import Annotated

from typer import Argument, Option

from solver.cli.options import Check, GoalOptions, Jobs, LimitOptions, Seeds
from solver.cli.progress import bar
from solver.cli.reading import Format, Numbering
from solver.cli.render import note, remark, worded
from solver.cli.rules import RuleOptions, suggest_preset
from solver.cli.status import BAD_INPUT
from solver.engine.lines import Goal
from solver.engine.result import Verdict
from solver.errors import Message
from solver.games.cards import count
from solver.studies.batch import Batch, Refused, Solving
from solver.studies.parallel import job_count
from solver.studies.seeds import seed_range


def batch(
    *,
    files: Annotated[
        list[str] | None,
        Argument(metavar="FILE", show_default=False, help="Files of deals, or - for standard input."),
    ] = None,
    seeds: Seeds = None,
    numbering: Numbering = None,
    format: Format = None,
    rules: RuleOptions,
    goal: GoalOptions,
    limits: LimitOptions,
    shorten: Annotated[bool, Option("--shorten", help="Shorten each win, as solve does.")] = False,
    no_moves: Annotated[
        bool,
        Option(
            "--no-moves", help="Leave out each line of moves, which is much quicker. Wins are still replayed."
        ),
    ] = False,
    check: Check = False,
    jobs: Jobs = 1,
    _json: Annotated[bool, Option("--json", help="Changes nothing: the output is always JSON.")] = False,
) -> int:
    """Solve many deals, and print a line of JSON for each.

    A file holds deals in any format; a line may be DECK or ID<tab>DECK. Answers come in input order,
    as soon as they are known. A bad deal gets a line with "error", and makes the exit status 2.
    The limits are for each deal.

    \b
    Examples:
      patience batch --seeds 1-1000 --jobs 2 > answers.jsonl
      patience batch --seeds 1-100000 --no-moves
      patience batch deals.txt --draw 1 --time 10
    """
    numbers = None if seeds is None else seed_range(seeds)
    work = Batch(
        solving=Solving(Goal(shorten=shorten, **goal.keywords()), moves=not no_moves, check=check),
        numbering=numbering,
        format=format,
        game=rules.game_name,
        rules=rules.overrides(),
    )
    answers = work.answers(files or [], numbers, limits.limits(), job_count(jobs), remark)
    suggest_preset(numbering, rules)
    total = numbers and numbers.stop - numbers.start
    tally = Counter[Verdict | None]()
    refused = None
    try:
        with closing(answers), bar() as show:
            for done, answer in enumerate(answers, 1):
                if isinstance(answer, Refused):
                    refused = refused or answer
                    tally[None] += 1
                    show(done, total, json.dumps({"id": answer.id, "error": worded(answer.cause)}))
                else:
                    tally[answer[0]] += 1
                    show(done, total, answer[1])
    except BrokenPipeError:
        return 0
    if sys.stderr.isatty():
        note(", ".join(f"{tally[verdict]:,} {verdict}" for verdict in Verdict))
    if not refused:
        return 0
    share = f"{tally[None]:,} of {count(tally.total(), 'deal')}"
    note(Message(f'Error: {share} could not be used; see "error". The first: ', refused.cause))
    return BAD_INPUT
