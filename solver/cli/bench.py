"""`patience bench`."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from solver.cli.options import Json, LimitOptions, Seeds
from solver.cli.progress import bar
from solver.cli.render import print_json, worded
from solver.engine.limits import Technique
from solver.errors import InputError
from solver.files import Output
from solver.games.rules import rules_text
from solver.studies.bench import (
    SUITES,
    VERDICT,
    Change,
    Measurement,
    Suite,
    compare,
    measure,
    suite_named,
    technique_names,
)
from solver.studies.bench_file import KIND, process_peak_bytes, read_run, run_report
from solver.studies.bench_search import beside, named, plot
from solver.studies.seeds import seed_range
from solver.studies.survey.exports import picture

_TECHNIQUES = dict(zip(technique_names(Technique.ALL), Technique.ALL, strict=True))
_NONE = Technique(0)
_ROW = "{:21}{:>6}{:>6}{:>6}{:>7}{:>13}{:>9}{:>8}{:>9}{:>9}{:>9}{:>7}"
_HEADINGS = "suite,won,lost,open,proved,nodes,nodes/s,CPU s,med ms,p99 ms,max ms,MiB".split(",")  # noqa: SIM905
_SEARCH_ROW = "{:21}{:>6}{:>6}{:>6}{:>7}{:>13}{:>9}{:>9}{:>8}{:>15}"
_SEARCH_HEADINGS = *_HEADINGS[:4], "wrong", "nodes", "CPU s", "med ms", "moves", "over shortest"


def bench(
    limits: LimitOptions,
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="SUITE",
            show_default=False,
            help="The suites; by default all, or with --search the small ones.",
        ),
    ] = None,
    seeds: Seeds = None,
    without: Annotated[
        list[str] | None,
        Option("--without", metavar="TECHNIQUE", help=f"Switch off: {', '.join(_TECHNIQUES)}. Repeatable."),
    ] = None,
    ablate: Annotated[bool, Option("--ablate", help="Run again with each technique off in turn.")] = False,
    search: Annotated[
        list[str] | None,
        Option(
            "--search", metavar="MODULE:FUNCTION", help="Also your own, or dfs, astar or beam. Repeatable."
        ),
    ] = None,
    drawn: Annotated[
        str | None, Option("--plot", metavar="FILE", help="Draw deals decided, as .png, .svg or .pdf.")
    ] = None,
    save: Annotated[str | None, Option("--save", metavar="FILE", help="Save the run, as JSON.")] = None,
    saved: Annotated[
        str | None, Option("--compare", metavar="FILE", help="Compare with a saved run.")
    ] = None,
    listing: Annotated[bool, Option("--list", help="List the suites, and run none.")] = False,
    as_json: Json = False,
) -> None:
    """Measure the searches on fixed suites of deals.

    Each search has a node limit, so the node total at the end is the same on every run.
    A change that is meant to leave the search alone must keep it.

    \b
    Examples:
      patience bench --save before.json
      patience bench --compare before.json
      patience bench draw3 --seeds 1-100 --ablate
      patience bench small-draw3 --search mine:search --search astar --plot both.png
    """
    off = _techniques(without or [])
    small = [name for name, suite in SUITES.items() if suite.is_small and search]
    suites = _suites(names or small, wins_only=bool(off) or ablate)
    suites = [suite.altered(None if seeds is None else seed_range(seeds), limits.nodes) for suite in suites]
    if listing:
        _list(suites, as_json)
        return
    earlier = None if saved is None else read_run(saved)
    output = None if save is None else Output(save, "save", KIND)
    image = None if drawn is None else picture(drawn, [save, saved])
    bounds, searches = limits.limits(), list(map(named, search or []))
    variants = [off, *(off | technique for technique in Technique.ALL ^ off if ablate)]
    if not as_json:
        print("Thoughtful play" + (f", without {', '.join(technique_names(off))}" if off else ""))
        print(_SEARCH_ROW.format(*_SEARCH_HEADINGS) if searches else _ROW.format(*_HEADINGS), flush=True)
    measurements = []
    for suite in suites:
        for variant in variants:
            with bar(leave=False) as progress:
                row = measure(suite, bounds, variant, progress)
            measurements.append(row)
            if not as_json and not searches:
                extra = technique_names(variant ^ off)
                print(_row(f"  no {extra[0]}" if extra else suite.name, row), flush=True)
        if searches:
            with bar(leave=False) as progress:
                rows = beside(measurements[-len(variants) :], suite, searches, bounds, progress)
            measurements[-len(variants) :] = rows
            if not as_json:
                print(suite.name, *map(_search_row, rows), sep="\n", flush=True)
    report = run_report(measurements)
    comparisons = [compare(row, earlier) for row in measurements] if earlier is not None else []
    if as_json:
        compared = [asdict(comparison) for comparison in comparisons if comparison]
        print_json(report if earlier is None else report | {"comparison": compared})
    else:
        if earlier is not None:
            print(f"\nAgainst {worded(str(saved))}:", *map(_compared, measurements, comparisons), sep="\n")
        _print_totals(measurements)
    if output:
        output.write(json.dumps(report, indent=1) + "\n")
    if image:
        image.write(plot(measurements, image.path[-3:].lower()))


def _techniques(names: Sequence[str]) -> Technique:
    off = _NONE
    for name in (name for listed in names for name in listed.split(",")):
        if name not in _TECHNIQUES:
            raise InputError(f"there is no technique {name!r}; choose from {', '.join(_TECHNIQUES)}")
        off |= _TECHNIQUES[name]
    return off


def _suites(names: Sequence[str], wins_only: bool) -> list[Suite]:
    for name in names:
        if suite_named(name).goal != VERDICT and wins_only:
            raise InputError(f"techniques can be switched off only in the search for a win, not in {name}")
    every = [suite for suite in SUITES.values() if not wins_only or suite.goal == VERDICT]
    return [SUITES[name] for name in names] or every


def _list(suites: Sequence[Suite], as_json: bool) -> None:
    rows = [
        {
            "suite": suite.name,
            "seeds": f"{suite.seeds[0]}-{suite.seeds[-1]}",
            "node_limit": suite.node_limit,
            "rules": rules_text(suite.rules),
        }
        for suite in suites
    ]
    if as_json:
        print_json({"suites": rows})
    else:
        print(*map("{suite:21}seeds {seeds:7}{node_limit:>11,} nodes   {rules}".format_map, rows), sep="\n")


def _row(name: str, row: Measurement) -> str:
    return _ROW.format(
        name,
        row.winnable,
        row.unwinnable,
        row.undecided,
        "-" if row.optimal is None else row.optimal,
        f"{row.nodes:,}",
        f"{row.nodes_per_second / 1e6:.2f}M",
        f"{row.seconds:.2f}",
        *(f"{1000 * seconds:.2f}" for seconds in (row.median_seconds, row.p99_seconds, row.worst_seconds)),
        f"{row.peak_bytes / 2**20:.1f}",
    )


def _search_row(row: Measurement) -> str:
    counts = row.winnable, row.unwinnable, row.undecided, len(row.wrong), f"{row.nodes:,}"
    times = f"{row.seconds:.2f}", f"{1000 * row.median_seconds:.2f}"
    over = "-" if row.over_shortest is None else f"{row.over_shortest:.1%}"
    text = _SEARCH_ROW.format(f"  {row.label}", *counts, *times, f"{row.mean_length:.1f}", over)
    seeds = ", ".join(map(str, row.wrong))
    return text + (f"\n    WRONG: it called these seeds lost, but they can be won: {seeds}" if seeds else "")


def _compared(row: Measurement, comparison: Change | None) -> str:
    name = row.suite + (f", {row.label}" if row.search else row.label.removeprefix("patience"))
    if comparison is None:
        return f"{name:20} not saved with these seeds and this node limit"
    nodes = "same nodes" if comparison.nodes_ratio == 1 else f"nodes x{comparison.nodes_ratio:.3f}"
    text = f"{name:20} {nodes}, time x{comparison.seconds_ratio:.2f}"
    if comparison.undecided_change:
        text += f", undecided {comparison.undecided_change:+}"
    if comparison.contradicted:
        text += f"; OPPOSITE VERDICTS on seeds {', '.join(map(str, comparison.contradicted))}"
    return text


def _print_totals(measurements: Sequence[Measurement]) -> None:
    print()
    if timed_out := sum(row.timed_out for row in measurements):
        print(f"--time ended {timed_out} of the searches, so the node total will not repeat.")
    if peak := process_peak_bytes():
        print(f"Peak memory of the process: {peak / 2**20:.0f} MiB")
    print(f"Total nodes: {sum(row.nodes for row in measurements)}")
