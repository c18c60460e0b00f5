"""Breaks each pruning rule on purpose, in a copy of the checkout, and shows that the tests still catch it.

    python tests/known/breaks.py            # every break; exits 1 if one is not caught
    python tests/known/breaks.py lock tie   # those whose names have one of these words
    python tests/known/breaks.py --find     # make traps.jsonl again, keeping the traps that still work

It needs an editable install and a C compiler, and takes too long for CI.

A [[break]] in breaks-*.toml has a `name`, a `file` under ext/solver/_native, the `old` text, which occurs
once there, and the `new`. Tables with one name are one break. If `old` marks an expression as «this», `new`
takes the place of that alone, behind a switch, and all such breaks share one build.

`tests` is the pytest path that must fail. A break without one is caught by its traps: winnable positions that
it calls lost. Where the usual search falls into a trap, checking its loss must fail too.
"""

import argparse
import json
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import defaultdict
from itertools import islice, product
from pathlib import Path
from random import Random

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
NATIVE = Path("ext/solver/_native")
sys.path.insert(0, str(HERE.parent))

from support import wander  # noqa: E402
from traps import MODES, TRAPS, trap_verdict  # noqa: E402

import solver  # noqa: E402
from solver.engine.decide import open_decider  # noqa: E402
from solver.engine.limits import Limits, Run  # noqa: E402
from solver.engine.result import Verdict  # noqa: E402
from solver.errors import InternalError  # noqa: E402
from solver.formats import read_position, write_position  # noqa: E402

WHOLE = "whole runs: "
TRAP_TEST = "tests/engine/klondike/test_traps.py::test_positions_that_a_broken_rule_loses_are_won"
PER_BREAK = 2
SWITCH = """#pragma once
#include <stdlib.h>
static int broken(void) {
    static int number = -1;
    return number < 0 ? number = atoi(getenv("PATIENCE_BREAK")) : number;
}
"""
BUILD = """
import sys, tomllib
from Cython.Build import cythonize
from setuptools import Extension, setup

directives = tomllib.load(open("pyproject.toml", "rb"))["tool"]["patience"]["cython"]
options = dict(include_dirs=["ext/solver/_native"], extra_compile_args=["-O1", "-g0", "-w"])
options.update(py_limited_api=True, define_macros=[("Py_LIMITED_API", "0x030B0000")])
modules = [Extension(source[4:-4].replace("/", "."), [source], **options) for source in sys.argv[1:]]
modules = cythonize(modules, include_path=["ext"], compiler_directives=directives, quiet=True)
setup(ext_modules=modules, script_args=["-q", "build_ext", "--inplace"])
"""


def read_breaks():
    """The tables of each break, by name."""
    breaks = defaultdict(list)
    for path in sorted(HERE.glob("breaks-*.toml")):
        for table in tomllib.loads(path.read_text(encoding="utf-8"))["break"]:
            breaks[table["name"]].append(table)
    return dict(breaks)


def span_of(table):
    """Where the text that a table replaces begins and ends in its file."""
    source = (ROOT / NATIVE / table["file"]).read_text(encoding="utf-8")
    marked = table["old"] if "«" in table["old"] else f"«{table['old']}»"
    old = marked.replace("«", "").replace("»", "")
    if source.count(old) != 1:
        raise ValueError(f"{table['name']}: {table['file']} has {old!r} {source.count(old)} times")
    return source.index(old) + marked.index("«"), source.index(old) + marked.index("»") - 1


def build(folder, breaks):
    """Copy the checkout, make these breaks, numbered from 1, and compile the modules that they aim at."""
    from Cython.Build.Dependencies import create_dependency_tree
    from Cython.Compiler.Main import CompilationOptions, Context, default_options

    for name in ("ext", "solver", "tests"):
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    (folder / NATIVE / "broken.h").write_text(SWITCH)
    edits = defaultdict(lambda: defaultdict(list))
    for number, tables in enumerate(breaks, 1):
        for table in tables:
            edits[folder / NATIVE / table["file"]][span_of(table)].append((number, table))
    for path, spans in edits.items():
        source = path.read_text(encoding="utf-8")
        for (start, end), choices in sorted(spans.items(), reverse=True):
            text = source[start:end]
            for number, table in choices:
                is_switched = "«" in table["old"]
                text = (
                    f"(({table['new']}) if broken() == {number} else ({text}))"
                    if is_switched
                    else table["new"]
                )
            source = source[:start] + text + source[end:]
        path.write_text(f'cdef extern from "broken.h" nogil:\n    int broken()\n{source}', encoding="utf-8")

    # Traps test the deciding search alone. The prover shares files with it, and stays sound.
    context = Context.from_options(CompilationOptions(default_options, include_path=[str(folder / "ext")]))
    tree = create_dependency_tree(context, quiet=True)
    only_traps = not any("tests" in table for tables in breaks for table in tables)
    sources = [
        source.relative_to(folder).as_posix()
        for source in sorted((folder / NATIVE).rglob("*.pyx"))
        if not only_traps or source.parent.name in ("decide", "whole")
        if edits.keys() & {Path(file).resolve() for file in tree.all_dependencies(str(source))}
    ]
    subprocess.run([sys.executable, "-c", BUILD, *sources], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def run_broken(folder, number, *arguments):
    environment = os.environ | {"PATIENCE_BREAK": str(number), "PYTHONPATH": str(folder)}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def call_broken(folder, number, function, *arguments):
    """The result of a function of this file, in the broken copy."""
    code = (
        f"import json, sys; sys.path.append('tests/known'); import breaks; print(json.dumps(breaks.{function}"
    )
    done = run_broken(folder, number, "-c", f"{code}(*{arguments!r})))")
    if done.returncode:
        raise RuntimeError(f"{function} failed with break {number}:\n{done.stderr}")
    return json.loads(done.stdout)


def check(folder, number, name, tables):
    """Say whether a break is caught."""
    tests = tables[0].get("tests", f"{TRAP_TEST}[{name}]")
    is_caught = run_broken(folder, number, "-m", "pytest", "-x", "-q", tests).returncode == 1
    proofs = (
        [] if "tests" in tables[0] or name.startswith(WHOLE) else call_broken(folder, number, "checks", name)
    )
    remark = "" if not proofs else ", and by --check" if all(proofs) else ", but NOT by --check"
    print(f"{'caught' if is_caught else 'NOT CAUGHT'}{remark}: {name}", flush=True)
    return is_caught and all(proofs)


def checks(name):
    """For each trap that the usual search calls lost: does checking that loss fail?"""
    failed = []
    for position in map(read_position, TRAPS[name]):
        if trap_verdict(position, "usual") is Verdict.UNWINNABLE:
            try:
                failed.append(not solver.solve(position, check=True).checked)
            except InternalError:
                failed.append(True)
    return failed


def barely_winnable(runs, deals):
    """Deals, and positions reached from them by careless moves that keep a win, so that few wins are left."""
    options = list(product((3, 1, 3, 2), (None, 1, None, 2, 0), (True, False), ("king", "king", "any"), runs))
    for seed in range(deals):
        rng = Random(seed)
        position = solver.Klondike.from_seed(seed, solver.KlondikeRules(*rng.choice(options)))
        decider, after = open_decider(position), position
        for _ in range(40):
            if decider.verdict(Run(Limits()), after, 1000) is Verdict.WINNABLE:
                position = after
                yield position
            elif after is position:
                break
            after = wander(position, rng, rng.randint(1, 6))


def scan(pool, name):
    """The first of a break's traps and a pool that it calls lost, in the first mode that has any."""
    positions = [*map(read_position, TRAPS[name]), *pickle.loads(Path(pool).read_bytes())]
    for mode in MODES:
        tried = positions[: len(positions) // 10] if mode == "no ladder" else positions
        lost = (position for position in tried if trap_verdict(position, mode) is Verdict.UNWINNABLE)
        if found := dict.fromkeys(islice(lost, PER_BREAK)):
            return [write_position(position) for position in found]
    return []


def find(folder, names, deals):
    """Replace the traps of these breaks. The referee replays a win of each, in test_traps.py."""
    traps = {name: TRAPS.get(name, []) for name, tables in read_breaks().items() if "tests" not in tables[0]}
    for number, name in enumerate(names, 1):
        runs = ("whole", "whole-or-top") if name.startswith(WHOLE) else ("any",)
        if not (pool := folder / f"{runs[0]}.pickle").exists():
            positions = list(barely_winnable(runs, deals))
            Random(0).shuffle(positions)
            pool.write_bytes(pickle.dumps(positions))
        traps[name] = call_broken(folder, number, "scan", str(pool), name)
        print(f"{len(traps[name])} found: {name}", flush=True)
    rows = (json.dumps({"trap": name, "position": text}) for name, texts in traps.items() for text in texts)
    (HERE / "traps.jsonl").write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
    return all(traps.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*", help="take only the breaks whose names have one of these")
    parser.add_argument("--find", action="store_true", help="find their traps again")
    parser.add_argument("--deals", type=int, default=900, help="to look for traps in; default 900")
    options = parser.parse_args()
    breaks = {name: b for name, b in read_breaks().items() if any(w in name for w in options.words or [""])}
    shared = {name: b for name, b in breaks.items() if "«" in b[0]["old"] and "tests" not in b[0]}
    switched = {name: b for name, b in breaks.items() if "«" in b[0]["old"] and "tests" in b[0]}
    others = [{name: b} for name, b in breaks.items() if "«" not in b[0]["old"]]
    results = []
    for group in filter(None, [shared] if options.find else [shared, switched, *others]):
        with tempfile.TemporaryDirectory() as name:
            build(folder := Path(name).resolve(), list(group.values()))
            if options.find:
                results.append(find(folder, group, options.deals))
            else:
                results += [check(folder, number, *each) for number, each in enumerate(group.items(), 1)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
