"""A survey's report for people."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any

from solver.engine.result import Stop, stop_text
from solver.errors import Message, Option
from solver.games.cards import count
from solver.studies.survey.summary import Survey


def survey_lines(survey: Survey) -> list[str]:
    study, deals = survey.study, survey.deals
    name = "Seeds" if study.numbering == "patience" else f"{study.numbering} games"
    span = f"{name} {survey.seeds[0]}-{survey.seeds[-1]}"
    lines = [study.title, f"{span}: {count(deals, 'deal')}, in {survey.seconds:,.1f} s", ""]
    lines += [
        f"  {outcome:<11}{times:>12,}{times / deals:>10.3%}" for outcome, times in survey.counts.items()
    ]
    lines += ["", f"95% interval: {_span(survey.interval)}"]
    if survey.undecided:
        lines.append("It counts the undecided both ways. Another run retries them, if it can do better.")
    for stop in sorted({deal.stopped for deal in survey.hardest if deal.stopped}):
        lines.append(Message("Undecided: ", stop_text(Stop(stop)), "."))
    if survey.checked or survey.unchecked:
        lines.append(f"The checker accepted proofs of {survey.checked:,} of the {survey.losses:,} losses.")
    for cause in dict.fromkeys(cause for _, cause in survey.unchecked):
        seeds = ", ".join(str(seed) for seed, its in survey.unchecked if its is cause)
        lines.append(Message(f"Not checked, such as {seeds}: ", stop_text(cause), "."))
    if survey.pairing:
        lines += ["", *_paired(survey.to_json())]
    if survey.hardest:
        lines += ["", f"Hardest:{'seed':>10}  {'verdict':<10}{'nodes':>16}{'seconds':>10}"]
        lines += ["{:>18}  {:<10}{:>16,}{:>10.3f}".format(*deal) for deal in survey.hardest]
    return lines


def _paired(report: dict[str, Any]) -> list[str]:
    share, paired = report["of_winnable"], report["comparison"]
    (low, high), rival = paired["interval"], f"our {paired['against']} player"
    of_winnable = f"Of {count(share['winnable'], 'winnable deal')}, it won {report['won']:,}"
    if share["winnable"]:
        of_winnable += f": {share['share']:.3%} ({_span(share['interval'])})"
    better = "yours is better" if low > 0 else "ours is better" if high < 0 else "too close to tell apart"
    lines = [
        f"{of_winnable}.",
        *([f"{count(share['undecided'], 'more deal')} may be winnable."] if share["undecided"] else []),
        "",
        f"On the same deals {rival} won {paired['won']:,}. Both won {paired['both']:,}, "
        f"only yours {paired['only_yours']:,}, and only ours {paired['only_ours']:,}.",
        f"Your rate less ours: {paired['difference']:+.3%} ({_span(paired['interval'])}); {better}.",
    ]
    strongest = Message(
        Option("against", "fair"), " compares with our strongest player, which is far slower."
    )
    return lines if paired["against"] == "fair" else [*lines, strongest]


def _span(interval: Sequence[float]) -> str:
    """Rounded outwards."""
    low, high = interval
    return f"{floor(low * 1e5) / 1e5:.3%} to {ceil(high * 1e5) / 1e5:.3%}"
