"""The options that commands share.

A command names a group as one parameter, and gets all its flags, by `flatten`:

    def hint(deal: DealOptions, limits: LimitOptions, as_json: Json = False) -> int:
        position = deal.position()
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, TypedDict, TypeVar

from typer import Option

from solver.cli.progress import search_progress
from solver.engine.limits import DEFAULT_MEMORY, DEFAULT_TIME, Limits

T = TypeVar("T")

Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Check = Annotated[bool, Option("--check", help="Make a proof of each loss, and check it.")]
Jobs = Annotated[
    int, Option("--jobs", "-j", min=0, metavar="N", help="Processes to use; 0 is one for each core.")
]
Seeds = Annotated[
    str | None, Option("--seeds", metavar="A-B", help="A range of seeds, such as 1-1000, both ends included.")
]


class LimitKeywords(TypedDict):
    time: float
    memory: float
    nodes: int | None


@dataclass(frozen=True)
class LimitOptions:
    time: Annotated[float, Option("--time", metavar="SECONDS", help="The most time for each search.")] = (
        DEFAULT_TIME
    )
    memory: Annotated[float, Option("--memory", metavar="MIB", help="The most memory for each search.")] = (
        DEFAULT_MEMORY
    )
    nodes: Annotated[
        int | None,
        Option(
            "--nodes", metavar="N", help="The most nodes for each search: the same answer on any machine."
        ),
    ] = None

    def limits(self) -> Limits:
        """Limits that show no progress, and can be sent to another process."""
        return Limits(self.time, self.memory, self.nodes)

    def keywords(self) -> LimitKeywords:
        """The limits as keywords of the API."""
        return {"time": self.time, "memory": self.memory, "nodes": self.nodes}

    @contextmanager
    def watched(self) -> Iterator[Limits]:
        """Limits whose searches show progress on a terminal. Print the answer after the block."""
        with search_progress() as progress:
            yield Limits(self.time, self.memory, self.nodes, progress=progress)


class GoalKeywords(TypedDict):
    shortest: bool
    best_score: bool
    max_moves: int | None
    free_recycles: bool


@dataclass(frozen=True)
class GoalOptions:
    shortest: Annotated[bool, Option("--shortest", help="Find the win with the fewest moves.")] = False
    best_score: Annotated[bool, Option("--best-score", help="Get the most cards home, won or not.")] = False
    max_moves: Annotated[
        int | None, Option("--max-moves", metavar="N", help="Count only a win in at most N moves.")
    ] = None
    free_recycles: Annotated[
        bool, Option("--free-recycles", help="With --max-moves or --shortest: do not count recycles.")
    ] = False

    def keywords(self) -> GoalKeywords:
        """The flags as keywords of the API."""
        return {
            "shortest": self.shortest,
            "best_score": self.best_score,
            "max_moves": self.max_moves,
            "free_recycles": self.free_recycles,
        }


def flatten(command: Callable[..., T]) -> Callable[..., T]:
    """The command with each dataclass parameter replaced by its fields, as typer knows only flat lists."""

    @wraps(command)
    def flat(**options: object) -> T:
        return _call(command, options)

    parameters = list(_leaves(command))
    vars(flat)["__signature__"] = Signature(parameters)
    flat.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return flat


def _leaves(function: Callable[..., object]) -> Iterator[Parameter]:
    for parameter in signature(function).parameters.values():
        if _is_group(parameter):
            yield from _leaves(parameter.annotation)
        else:
            yield parameter.replace(kind=Parameter.KEYWORD_ONLY)


def _call(function: Callable[..., T], options: dict[str, Any]) -> T:
    arguments = {
        name: _call(parameter.annotation, options) if _is_group(parameter) else options[name]
        for name, parameter in signature(function).parameters.items()
    }
    return function(**arguments)


def _is_group(parameter: Parameter) -> bool:
    return isinstance(parameter.annotation, type) and (
        is_dataclass(parameter.annotation) or "__signature__" in vars(parameter.annotation)
    )
