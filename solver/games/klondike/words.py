"""Klondike's moves and places in plain English, and where a player sees new cards."""

from solver.games.base import Move, Step
from solver.games.cards import UNKNOWN, count
from solver.games.klondike.position import Klondike
from solver.games.layout import FOUNDATION, STOCK, WASTE, Place


def sentence(before: Klondike, move: Move, step: Step, after: Klondike, times: int) -> str:
    if step.source == STOCK:
        if step.cards[-1] == UNKNOWN and times > 1 and before.waste[-1] != UNKNOWN:
            return f"Draw {times} times: until {before.waste[-1]} shows, and then once more."
        shown = "" if step.cards[-1] == UNKNOWN else f", to show {step.cards[-1]}"
        return f"Draw{f' {times} times' * (times > 1)}{shown}."
    if step.destination == STOCK:
        return "Turn the waste over."
    card = step.cards[0]
    riders = step.cards[1] if len(step.cards) == 2 else f"{len(step.cards) - 1} cards"
    what = card if len(step.cards) == 1 else f"{card} and the {riders} on it"
    source = {WASTE: "from the waste", FOUNDATION: "back from its foundation"}.get(step.source)
    if step.destination == FOUNDATION:
        target = "to its foundation"
    elif column := before.columns[int(step.destination) - 1]:
        target = f"onto {column[-1]} in column {step.destination}"
    else:
        target = f"to empty column {step.destination}"
    turned = ""
    if before.face_down != after.face_down:
        under = after.columns[int(step.source) - 1][-1]
        turned = f", and turn up {'the card under it' if under == UNKNOWN else under}"
    return f"Move {what} {source or f'from column {step.source}'} {target}{turned}."


def shown(position: Klondike, step: Step | None) -> list[Place]:
    tops = [
        Place(str(number), len(column) - 1) for number, column in enumerate(position.columns, 1) if column
    ]
    size = len(position.waste)
    drawn = len(step.cards) if step and step.source == STOCK else min(size, 1)
    return tops + [Place(WASTE, row, covered=row < size - 1) for row in range(size - drawn, size)]


def place_text(position: Klondike, place: Place) -> str:
    if place.pile == STOCK:
        return f"card {place.row + 1} of the stock"
    name = "the waste" if place.pile == WASTE else f"column {place.pile}"
    above = len(position.as_piles()[place.pile]) - 1 - place.row
    return f"in {name}, under {count(above, 'card')}" if above else f"on top of {name}"
