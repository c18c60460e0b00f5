"""A survey as a table and as a picture."""

import csv
import io
import os
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import chain, islice

from solver.errors import InputError, Option
from solver.files import PICTURES, Kind, Output
from solver.games.arguments import refusal
from solver.studies.survey.store import COLUMNS, Store
from solver.studies.survey.study import Row
from solver.studies.survey.summary import Survey

_ROW = r"\d+,[a-z]+,\d*,\d+\.\d{6},[a-z-]*"
_TABLE = Kind(
    "a survey's table",
    rf"(?:{','.join(COLUMNS[:5])}\n(?:{_ROW}\n)*+|{','.join(COLUMNS[:7])}\n(?:{_ROW},[a-z]*,[a-z]*\n)*+)\Z".encode(),
)
"""CSV has no place for a seal, so every row must have the very form that we write."""


def need(module: str, option: str, extra: str) -> None:
    if find_spec(module) is None:
        raise InputError(Option(option), f' needs {module}: pip install "patience-solver[{extra}]"')


def picture(path: str, inputs: Iterable[str | None]) -> Output:
    """The file that the option `plot` names."""
    if (suffix := os.path.splitext(path)[1].lower()) not in PICTURES:
        raise refusal("plot", "a file that ends in .png, .svg or .pdf", path)
    need("matplotlib", "plot", "plot")
    return Output(path, "plot", PICTURES[suffix], inputs)


class Exports:
    """Finds what would go wrong with them at once, not after a long run."""

    def __init__(self, out: str | None, csv: str | None, plot: str | None) -> None:
        self._table = None if csv is None else Output(csv, "csv", _TABLE, [out, plot])
        self._picture = None if plot is None else picture(plot, [out])

    def write(self, store: Store, survey: Survey) -> None:
        if self._table:
            self._table.write(_table(store.columns, store.rows(survey.seeds)))
        if self._picture:
            from solver.studies.survey.plot import plot

            self._picture.write(plot(survey, store.rows(survey.seeds), self._picture.path[-3:].lower()))


def _table(columns: tuple[str, ...], rows: Iterable[Row]) -> Iterator[bytes]:
    cells = chain([columns], ((*row[:3], f"{row[3]:.6f}", *row[4:]) for row in rows))
    while block := list(islice(cells, 1000)):
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows(block)
        yield text.getvalue().encode()
