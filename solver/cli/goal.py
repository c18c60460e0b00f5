"""The flags that choose a search, for `solve` and `batch`, and the one that checks its losses."""

from dataclasses import dataclass
from typing import Annotated, TypedDict

from typer import Option

Check = Annotated[bool, Option("--check", help="Make a proof of each loss, and check it.")]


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
