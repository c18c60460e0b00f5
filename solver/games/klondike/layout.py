"""Seven columns, under the stock, the waste and the foundations."""

from solver.games.klondike.rules import KlondikeRules
from solver.games.layout import Layout, Slot, foundation_slot, stock_slot, waste_slot

NUMBERED = "1234567"
_PITCH = 1.08


def layout(rules: KlondikeRules) -> Layout:
    slots = [
        *(
            Slot(name, name, f"column {name}", index * _PITCH, 1.8, name, lanes=1, hides=True)
            for index, name in enumerate(NUMBERED)
        ),
        *(foundation_slot(suit, (3 + suit) * _PITCH, 0) for suit in range(4)),
        waste_slot(_PITCH, 0)._replace(shown=min(rules.draw, 3)),
        stock_slot(0, 0)._replace(mark="again"),
    ]
    return Layout(6 * _PITCH + 1, 6.5, slots)
