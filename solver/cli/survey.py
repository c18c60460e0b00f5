"""`patience survey`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

from typer import Option

from solver.api import studies
from solver.cli import render
from solver.cli.options import Check, Jobs, Json, LimitOptions, Seeds
from solver.cli.progress import bar
from solver.cli.reading import Numbering
from solver.cli.rules import RuleOptions, suggest_preset
from solver.output.survey import survey_lines
from solver.studies.seeds import seed_range


def survey(
    *,
    seeds: Seeds = None,
    out: Annotated[
        str | None,
        Option(
            "--out", metavar="FILE", help="The SQLite file that keeps the results; without it, none are kept."
        ),
    ] = None,
    numbering: Numbering = None,
    rules: RuleOptions,
    fair: Annotated[bool, Option("--fair", help="Play each deal without seeing its hidden cards.")] = False,
    player: Annotated[
        str | None,
        Option(
            "--player",
            metavar="NAME",
            help="Who plays, without seeing hidden cards: fair (the default with --fair), tips, random, or "
            "your own as MODULE:FUNCTION, where function(position, rng) returns a move, or None to give up.",
        ),
    ] = None,
    against: Annotated[
        str | None,
        Option(
            "--against",
            metavar="fair|tips|random",
            help="Ours to compare your own player with (default tips).",
        ),
    ] = None,
    effort: Annotated[
        float | None, Option("--effort", metavar="X", help="Scales the fair player's thinking (default 1).")
    ] = None,
    sample_seed: Annotated[
        int | None, Option("--sample-seed", metavar="N", help="Seeds the player's guesses (default 0).")
    ] = None,
    check: Check = False,
    limits: LimitOptions,
    jobs: Jobs = 1,
    scheduler: Annotated[
        str | None,
        Option(
            "--scheduler",
            metavar="ADDRESS",
            help="Run on this Dask scheduler's workers: tcp://HOST:PORT or tls://HOST:PORT.",
        ),
    ] = None,
    hardest: Annotated[
        int, Option("--hardest", metavar="N", help="How many of the hardest seeds to list.")
    ] = 10,
    csv: Annotated[
        str | None, Option("--csv", metavar="FILE", help="Export each deal's seed, outcome and cost.")
    ] = None,
    plot: Annotated[
        str | None, Option("--plot", metavar="FILE", help="Draw the results as .png, .svg or .pdf.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Measure a win rate over a range of seeds.

    The same command resumes a survey that was stopped. A longer range extends it, and a longer
    --time retries its undecided deals. Without --seeds, it reports what the file holds. The limits
    are for each deal.

    \b
    Examples:
      patience survey --seeds 1-100000 --out draw3.db --jobs 2
      patience survey --seeds 1-10000 --draw 1 --redeals 2 --out common.db
      patience survey --seeds 1-1000 --fair --player tips --out tips.db
      patience survey --seeds 1-1000 --player mine:choose
      patience survey --out draw3.db --csv draw3.csv --plot draw3.png
    """
    suggest_preset(numbering, rules)
    with bar(leave=False) as progress, redirect_stdout(sys.stderr):  # A user's player may print.
        found = studies.survey(
            None if seeds is None else seed_range(seeds),
            out,
            numbering=numbering,
            game=rules.game_name,
            rules=rules.overrides(),
            fair=fair,
            player=player,
            against=against,
            effort=effort,
            sample_seed=sample_seed,
            check=check,
            jobs=jobs,
            scheduler=scheduler,
            hardest=hardest,
            csv=csv,
            plot=plot,
            progress=progress,
            note=render.note,
            **limits.keywords(),
        )
    if as_json:
        render.print_json(found.to_json())
    else:
        for line in survey_lines(found):
            render.say(line)
