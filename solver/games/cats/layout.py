"""Four piles in the corners, around the stock, the waste and the foundations."""

from solver.games.cats.rules import CatsRules
from solver.games.layout import Layout, Slot, foundation_slot, stock_slot, waste_slot

NUMBERED = "1234"
CORNERS = {"1": "top left", "2": "top right", "3": "bottom left", "4": "bottom right"}
"""Where each pile of Cats lies."""

_WIDTH, _HEIGHT = 7.1, 5.8
_LEFT, _RIGHT = 2.5, 3.6
"""The two middle files leave room for three lanes in each corner."""


def layout(rules: CatsRules) -> Layout:
    middle = [
        *(foundation_slot(suit, (_LEFT, _RIGHT)[suit % 2], 2.2 + 1.5 * (suit // 2)) for suit in range(4)),
        waste_slot(_RIGHT, 0.4)._replace(dealt_to=True),
        stock_slot(_LEFT, 0.4),
    ]
    return Layout(_WIDTH, _HEIGHT, [*map(_corner, CORNERS), *(slot._replace(drop=0.5) for slot in middle)])


def _corner(name: str) -> Slot:
    row, side = divmod(int(name) - 1, 2)
    x, y = side * (_WIDTH - 1), row * _HEIGHT / 2
    title = f"pile {name} ({CORNERS[name]})"
    return Slot(name, name, title, x, y, f"Pile {name}", "cat", lanes=3, drop=row / 2, dealt_to=True)
