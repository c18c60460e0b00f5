"""Klondike's rule options, and the presets that choose them."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from solver.games.cards import count
from solver.games.rules import YES_OR_NO, Preset, Rules, rule


def _redeals(number: int | None) -> str:
    return "unlimited redeals" if number is None else count(number, "redeal") if number else "no redeals"


@dataclass(frozen=True, slots=True)
class KlondikeRules(Rules):
    """`redeals` is the number of recycles allowed, or None for no limit."""

    game: ClassVar[str] = "klondike"
    title: ClassVar[str] = "Klondike"

    draw: int = rule(3, "cards turned at a time", "draw {}".format, numbers=(1, 7))
    redeals: int | None = rule(
        None, "times that the waste may be turned over", _redeals, {"unlimited": None}, numbers=(0, None)
    )
    worry_back: bool = rule(
        True,
        "whether cards may come back from the foundations",
        lambda allowed: "worry-back allowed" if allowed else "no worry-back",
        YES_OR_NO,
    )
    spaces: Literal["king", "any"] = rule(
        "king",
        "what an empty column takes: a king, or any card",
        "{} card on a space".format,
        ("king", "any"),
        quiet=True,
    )
    runs: Literal["any", "whole", "whole-or-top"] = rule(
        "any",
        "what moves between columns: any part of a run, only a whole run, or that or its top card",
        lambda runs: "whole runs only" if runs == "whole" else "whole runs or top cards only",
        ("any", "whole", "whole-or-top"),
        quiet=True,
    )


_USUAL = {"redeals": None, "worry_back": True, "spaces": "king", "runs": "any"}

PRESETS = {
    "vegas": Preset("Vegas", _USUAL, lambda rules: {"redeals": rules.draw - 1}),
    "kpatience": Preset("KPatience", _USUAL | {"draw": 1}, lambda rules: {"worry_back": rules.draw == 1}),
    "aisleriot": Preset(
        "Aisleriot", _USUAL | {"draw": 1}, lambda rules: {"redeals": 2 if rules.draw == 1 else None}
    ),
    "pysolfc": Preset("PySolFC", _USUAL | {"draw": 1}),
    "windows": Preset("Windows Solitaire", _USUAL | {"draw": 3}),
}
"""The rules of programs and casinos. docs/reference/rules.md cites the source of each."""
