"""`patience deal`."""

import json
from contextlib import closing, suppress
from typing import Annotated

from typer import Option

from solver.analysis.grade import Grade
from solver.cli.options import Jobs, Json, LimitOptions
from solver.cli.progress import bar
from solver.cli.reading import Numbering, seed_option
from solver.cli.render import note, print_json
from solver.cli.rules import RuleOptions, suggest_preset
from solver.cli.status import EXIT_STATUS
from solver.engine.result import Verdict
from solver.errors import InputError, Message
from solver.formats import WRITABLE
from solver.games import make_rules
from solver.games.base import heading
from solver.games.rules import rules_text
from solver.studies.finder import Finder, UnsettledError, day_named
from solver.studies.seeds import Dealer


def deal(
    *,
    seed: Annotated[int | None, seed_option("The first seed; by default, one picked at random.")] = None,
    daily: Annotated[
        str | None,
        Option(
            "--daily",
            metavar="[DATE]",
            help="The deal of a day, such as 2026-12-25 (default today), the same on every machine.",
        ),
    ] = None,
    numbering: Numbering = None,
    count: Annotated[int, Option("--count", min=1, metavar="N", help="How many deals.")] = 1,
    winnable: Annotated[bool, Option("--winnable", help="Skip deals that are not proved winnable.")] = False,
    difficulty: Annotated[
        Grade | None, Option("--difficulty", help="Only winnable deals of this grade (see analyze).")
    ] = None,
    to: Annotated[str, Option("--to", metavar="FORMAT", help=f"One of {', '.join(WRITABLE)}.")] = "deck",
    ids: Annotated[bool, Option("--ids", help="Begin each deck line with its seed and a tab.")] = False,
    bare: Annotated[
        bool, Option("--bare", help="Leave out the remark that gives any rules other than the defaults.")
    ] = False,
    rules: RuleOptions,
    limits: LimitOptions,
    jobs: Jobs = 1,
    jsonl: Annotated[
        bool,
        Option(
            "--jsonl",
            help="Print a line of JSON for each deal: its seed and text and, with --winnable or "
            "--difficulty, its grade and a winning line.",
        ),
    ] = False,
    as_json: Json = False,
) -> int:
    """Make deals: from seeds, at random, for a day, or proved winnable.

    Seeds are taken in order from the first, and the limits are for each. A deal that they leave
    undecided is skipped; under --daily, the command stops there with exit status 3.

    \b
    Examples:
      patience deal --seed 1
      patience deal --game cats --to position
      patience deal --winnable --difficulty hard --count 10 --ids
      patience deal --daily --difficulty medium
      patience deal --winnable --count 1000 --jobs 2 --jsonl > deals.jsonl
    """
    to = to.lower()
    if ids and to != "deck":
        raise InputError(f"--ids goes with deck lines, not --to {to}; --json gives the seeds in any format")
    if jsonl and as_json:
        raise InputError("give either --json or --jsonl, not both")
    finder = Finder(
        dealer=Dealer(rules.rules(), numbering or "patience"),
        seed=seed,
        daily=day_named(daily),
        count=count,
        format=to,
        winnable=winnable,
        difficulty=difficulty,
        proofs=as_json or jsonl,
    )
    suggest_preset(numbering, rules)
    if as_json:
        with bar(leave=False) as progress:
            found = finder.find(limits.limits(), jobs, progress)
        print_json(found.to_json())
        return EXIT_STATUS[Verdict.UNDECIDED] if found.stopped else 0
    head = heading(finder.dealer.rules) | {"format": to}
    # A remark on each deal, not one line above all, stays right when the deals are sorted, cut or joined.
    chosen = finder.dealer.rules
    plain = bare or to == "position" or chosen == make_rules(chosen.game)
    remark = "" if plain else f" # {rules_text(chosen)}"
    deals = finder.stream(limits.limits(), jobs)
    try:
        with suppress(BrokenPipeError), closing(deals), bar(leave=False) as show:
            for done, one in enumerate(deals, 1):
                text = f"{one.seed}\t{one.text}" if ids else "\n" * (done > 1 and "\n" in one.text) + one.text
                show(done, count, json.dumps(head | one.to_json()) if jsonl else text + remark)
                if count == 1 and one.seed != seed and not (ids or jsonl):
                    note(f"This is seed {one.seed}.")
    except UnsettledError as error:
        note(Message("Undecided: ", *error.args, "."))
        return EXIT_STATUS[Verdict.UNDECIDED]
    return 0
