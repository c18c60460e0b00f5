"""Times patience and other solvers on the same Klondike deals, and checks that their verdicts agree.

    python benchmarks/side_by_side.py --seeds 1-1000 --solver 'other=./other {draw} {time}' --plot plot.png

A solver is NAME=COMMAND, run by the shell, where {draw} and {time} stand for those options. It reads
"ID<tab>DECK" lines on standard input and prints a JSON line for each, with "id", "verdict" and
"seconds", as `patience batch` does; it keeps to the time limit itself. Ours is `batch --no-moves`, which
replays each win but prints no line. An earlier release is one more solver:

    --solver 'old=/path/to/its/patience batch - --draw {draw} --time {time}'

A command with {deck} or {digits} in it is instead run once for each deal, and is stopped at the limit.
Its verdict is the first of the words winnable, unwinnable and undecided that it prints.

Solvers run one after another. Their total is the CPU time of the whole process and its children.
With --rounds they take turns on blocks of seeds, so that a change in the machine's speed falls on all.
Peak memory is the system's figure, which is never less than this script's own.
--load reports and plots a file from --save, and runs nothing.
Exits 1 if two solvers disagree. Needs a POSIX system, and matplotlib for the plot.
"""

import argparse
import json
import math
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO

from solver.engine.result import Verdict
from solver.errors import InputError
from solver.files import write_file
from solver.games.cards import DECK, RANK, SUIT, shuffled
from solver.studies.bench import percentile
from solver.studies.seeds import seed_range

_PYTHON = shlex.quote(sys.executable)
OURS = f"{_PYTHON} -m solver batch - --format deck --no-moves --draw {{draw}} --time {{time}}"
_SAVED = {"format": "patience-side-by-side", "version": 1}


@dataclass
class Run:
    """One solver's answers and seconds, by seed."""

    name: str
    cpu_seconds: float = 0
    peak_mib: float = 0
    optimal: int = 0
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    seconds: dict[str, float] = field(default_factory=dict)

    def decided_times(self) -> list[float]:
        return sorted(self.seconds[seed] for seed, said in self.verdicts.items() if said != Verdict.UNDECIDED)

    def execute(self, command: str, given: IO[bytes] | int, output: IO[bytes]) -> tuple[int, float]:
        """Run a command and add up what it used. Returns its exit status and CPU seconds."""
        with subprocess.Popen(command, shell=True, stdin=given, stdout=output) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        seconds = usage.ru_utime + usage.ru_stime
        self.cpu_seconds += seconds
        self.peak_mib = max(self.peak_mib, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
        return process.returncode, seconds


def run_solver(run: Run, command: str, seeds: Sequence[int], draw: int, time: float) -> Run:
    """Add these seeds to a solver's run."""
    command = command.replace("{draw}", str(draw)).replace("{time}", f"{time:g}")
    if "{deck}" in command or "{digits}" in command:
        for seed in seeds:
            _run_one(run, command, seed, time)
    else:
        _run_all(run, command, seeds)
    return run


def _run_all(run: Run, command: str, seeds: Sequence[int]) -> None:
    with tempfile.TemporaryFile() as deals, tempfile.TemporaryFile() as output:
        deals.writelines(f"{seed}\t{' '.join(shuffled(DECK, seed))}\n".encode() for seed in seeds)
        deals.seek(0)
        status, _ = run.execute(command, deals, output)
        answered = set()
        for line in output:
            try:
                answer = json.loads(line)
                run.verdicts[str(answer["id"])] = Verdict(answer["verdict"])
                run.seconds[str(answer["id"])] = float(answer["seconds"])
            except (ValueError, KeyError, TypeError):
                raise InputError(f"{run.name} printed a line that is not an answer: {line[:200]!r}") from None
            answered.add(str(answer["id"]))
            run.optimal += answer.get("optimal") is True and answer["verdict"] == Verdict.WINNABLE
    if status or answered != set(map(str, seeds)):
        raise InputError(f"{run.name} answered {len(answered)} of {len(seeds)} deals, and exited {status}")


def _run_one(run: Run, command: str, seed: int, time: float) -> None:
    deck = shuffled(DECK, seed)
    digits = "".join(f"{RANK[card]:02}{SUIT[card] + 1}" for card in deck)
    command = command.replace("{deck}", shlex.quote(" ".join(deck))).replace("{digits}", digits)
    with tempfile.TemporaryFile() as output:
        limited = f"ulimit -c 0; ulimit -t {math.ceil(time)}; {command}"
        status, seconds = run.execute(limited, subprocess.DEVNULL, output)
        said = re.search(
            r"\b(winnable|unwinnable|undecided)\b", output.read().decode(errors="replace").lower()
        )
    if status in (126, 127):
        raise InputError(f"the shell could not run the command of {run.name}")
    run.verdicts[str(seed)] = Verdict(said[1]) if said and seconds <= time else Verdict.UNDECIDED
    run.seconds[str(seed)] = seconds


def disagreements(runs: Sequence[Run]) -> list[str]:
    """The seeds that one solver won and another called lost."""
    opposite = {Verdict.WINNABLE, Verdict.UNWINNABLE}
    return [seed for seed in runs[0].verdicts if opposite <= {run.verdicts[seed] for run in runs}]


def table(runs: Sequence[Run]) -> Iterable[str]:
    """Markdown rows. A solver that left deals undecided would have needed more time than is shown."""
    yield (
        "| solver | winnable | unwinnable | undecided | proved shortest | CPU s | ratio "
        "| median ms | p99 ms | worst ms | MiB |"
    )
    yield "|---" + "|--:" * 10 + "|"
    for run in runs:
        times, verdicts = sorted(run.seconds.values()), list(run.verdicts.values())
        cells = [
            run.name,
            *(f"{verdicts.count(verdict):,}" for verdict in Verdict),
            f"{run.optimal or '-'}",
            f"{run.cpu_seconds:,.2f}",
            f"{run.cpu_seconds / max(runs[0].cpu_seconds, 1e-6):,.1f}",
            *(f"{1000 * percentile(times, share):,.3f}" for share in (0.5, 0.99, 1)),
            f"{run.peak_mib:,.0f}",
        ]
        yield f"| {' | '.join(cells)} |"


def plot(runs: Sequence[Run], title: str, path: Path) -> None:
    """Deals decided, and the same as deals left, which shows the hard ones."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), layout="constrained")
    decided, left = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    total = len(runs[0].verdicts)
    longest = max(max(run.seconds.values()) for run in runs)
    for run in runs:
        times = [max(seconds, 1e-6) for seconds in (*run.decided_times(), longest)]
        counts = [*range(1, len(times)), len(times) - 1]
        decided.step(times, counts, where="post", label=f"{run.name} ({run.cpu_seconds:,.1f} s in all)")
        left.step(times, [total - count for count in counts], where="post")
    decided.set(ylabel="deals decided", ylim=(0, total * 1.02))
    left.set_yscale("symlog", linthresh=1, linscale=0.3)
    left.set(ylabel="deals not yet decided", ylim=(0, total * 1.2))
    for axes in (decided, left):
        axes.set(xscale="log", xlabel="seconds allowed for each deal")
        axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=len(runs), frameon=False)
    figure.suptitle(title)
    figure.savefig(path, dpi=120)


def load(path: Path) -> tuple[str, list[Run]]:
    """The title and the runs of a saved file."""
    try:
        saved = json.loads(path.read_bytes())
        if not _SAVED.items() <= saved.items():
            raise InputError(f"{path} is not a file from --save, or is from a later version")
        runs = [Run(**run) for run in saved["runs"]]
        for run in runs:
            run.verdicts = {seed: Verdict(run.verdicts[seed]) for seed in runs[0].seconds}
        return saved["title"], runs
    except (json.JSONDecodeError, AttributeError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged, or is not a file from --save: {error!r}") from None


def measure(options: argparse.Namespace) -> tuple[str, list[Run]]:
    """The title and the runs of a new comparison."""
    if options.rounds < 1:
        raise InputError(f"--rounds must be at least 1, not {options.rounds}")
    solvers = [(Run("patience"), f"{OURS} {options.flags}")]
    for solver in options.solver:
        name, _, command = solver.partition("=")
        if not command:
            raise InputError(f"--solver takes NAME=COMMAND, not {solver!r}")
        solvers.append((Run(name), command))
    seeds = seed_range(options.seeds)
    size = math.ceil(len(seeds) / options.rounds)
    for start in range(0, len(seeds), size):
        for run, command in solvers:
            run_solver(run, command, seeds[start : start + size], options.draw, options.time)
    title = f"Klondike, draw {options.draw}, seeds {options.seeds}, at most {options.time:g} s a deal"
    return title, [run for run, _ in solvers]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--solver", action="append", default=[], metavar="NAME=COMMAND", help="repeatable")
    parser.add_argument("--seeds", default="1-100", metavar="A-B", help="default 1-100")
    parser.add_argument("--draw", type=int, choices=(1, 2, 3), default=3)
    parser.add_argument("--time", type=float, default=60, metavar="SECONDS", help="for each deal; default 60")
    parser.add_argument("--rounds", type=int, default=1, metavar="N", help="blocks of seeds; default 1")
    parser.add_argument("--flags", default="", help="more for patience batch, such as --flags=--shortest")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="a .png, .svg or .pdf")
    parser.add_argument("--save", type=Path, metavar="FILE", help="every verdict and time, as JSON")
    parser.add_argument("--load", type=Path, metavar="FILE", help="report a saved file instead")
    options = parser.parse_args(arguments)
    try:
        title, runs = load(options.load) if options.load else measure(options)
        print(title, "", *table(runs), "", sep="\n")
        for seed in (disputed := disagreements(runs)):
            print(f"Seed {seed}:", ", ".join(f"{run.name} says {run.verdicts[seed]}" for run in runs))
        print(f"Opposite verdicts: {len(disputed)}")
        if options.save:
            write_file(options.save, json.dumps(_SAVED | {"title": title, "runs": list(map(asdict, runs))}))
        if options.plot:
            plot(runs, title, options.plot)
    except (ValueError, OSError) as error:
        parser.exit(2, f"Error: {error}\n")
    return 1 if disputed else 0


if __name__ == "__main__":
    sys.exit(main())
