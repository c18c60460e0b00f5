"""A benchmark run as JSON: what `bench --json` prints, `--save` writes and `--compare` reads."""

import json
import platform
import sys
from collections.abc import Sequence
from typing import Any

from solver import __version__
from solver.errors import Command, InputError, Option
from solver.files import Kind
from solver.studies.bench import FIELDS, Measurement

FORMAT, VERSION = "patience-bench", 1
KIND = Kind("a saved run of the benchmark", rb'\s*\{\s*"format":\s*"patience-bench"')
_LARGEST = 64 << 20
_COMPARED: dict[str, Any] = {
    "seconds": float | int,
    "nodes": int,
    "undecided": int,
    "verdicts": str,
    "without": list,
}


def run_report(measurements: Sequence[Measurement]) -> dict[str, object]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "patience": __version__,
        "platform": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "play": "thoughtful",
        "suites": [measurement.to_json() for measurement in measurements],
        "process_peak_bytes": process_peak_bytes(),
        "nodes": sum(measurement.nodes for measurement in measurements),
    }


def read_run(path: str) -> list[Measurement]:
    try:
        with open(path, "rb") as file:
            run = json.loads(file.read(_LARGEST))
        if run["format"] != FORMAT:
            raise ValueError
        if run["version"] <= VERSION:
            return [_measurement(row) for row in run["suites"]]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{path} is not a run saved by ", Command("bench", Option("save"))) from None
    raise InputError(f"{path} has format version {run['version']}, and this patience reads up to {VERSION}")


def _measurement(row: dict[str, Any]) -> Measurement:
    if not all(isinstance(row[name], kind) for name, kind in _COMPARED.items()):
        raise TypeError
    return Measurement(**{name: row[name] for name in FIELDS if name in row})


def process_peak_bytes() -> int | None:
    """This process's peak resident memory, where the system tells."""
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
