"""Which Klondike card waits for which."""

from collections.abc import Iterator

from solver.analysis.graph import Place, covers
from solver.analysis.reason import Wait
from solver.games import Klondike
from solver.games.base import goes_home
from solver.games.klondike import PARENTS


def piles(position: Klondike) -> list[Place]:
    columns = enumerate(zip(position.columns, position.face_down, strict=True), 1)
    return [Place(f"column {number}", column, down, is_column=True) for number, (column, down) in columns]


def waits(position: Klondike) -> Iterator[Wait]:
    seated = [column[: down + 1] for column, down in zip(position.columns, position.face_down, strict=True)]
    for pile in (*seated, position.stock, position.waste):
        for card in pile:
            if not goes_home(card, position.foundations):
                yield from (Wait(card, parent, "parent") for parent in sorted(PARENTS[card]))
    draw = position.rules.draw
    packets = [position.stock[start : start + draw] for start in range(0, len(position.stock), draw)]
    for pile in (*position.columns, position.waste, *packets):
        yield from covers(pile)
