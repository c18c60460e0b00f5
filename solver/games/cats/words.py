"""The moves and places of Cats in plain English, and where a player sees new cards."""

from solver.games.base import Move, Step
from solver.games.cats.layout import CORNERS
from solver.games.cats.position import Cats
from solver.games.layout import FOUNDATION, PILES, STOCK, WASTE, Place


def sentence(before: Cats, move: Move, step: Step, after: Cats, times: int) -> str:
    if step.source == PILES:
        return gathering_text(before, move[-4:])
    card = step.cards[0]
    if step.source != STOCK:
        source = "the waste" if step.source == WASTE else _corner(step.source)
        return f"Move {card} from {source} to its foundation."
    if step.destination == FOUNDATION:
        return f"Turn {card} and put it on its foundation."
    if step.destination == WASTE:
        pile, name = before.waste, "the waste"
    else:
        pile, name = before.piles[int(step.destination) - 1], _corner(step.destination)
    return f"Turn {card} and put it on {pile[-1]} in {name}." if pile else f"Turn {card} and start {name}."


def gathering_text(position: Cats, order: str) -> str:
    """How to pick up the piles so that they are dealt in this order, such as "3142"."""
    first, *rest = (_corner(name) for name in order if position.piles[int(name) - 1])
    if position.rules.gather == "top-first":
        stacking = f", slide under it {', then '.join(rest)}," if rest else ""
        return f"Pick up {first}{stacking} and deal from the top of the face-up stack."
    stacking = f", lay on top of it {', then '.join(rest)}," if rest else ""
    return f"Pick up {first}{stacking} and turn the stack over."


def _corner(name: str) -> str:
    return f"pile {name} ({CORNERS[name]})"


def shown(position: Cats, step: Step | None) -> list[Place]:
    return [Place(STOCK, 0)] if position.stock else []


def place_text(position: Cats, place: Place) -> str:
    if place.pile == STOCK:
        return f"card {place.row + 1} of the stock" if place.row else "the next card"
    return "in the waste" if place.pile == WASTE else f"in pile {place.pile}"
