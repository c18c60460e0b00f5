"""Winnable positions that a search with one broken rule calls lost. known/breaks.py finds them."""

import json
from collections import defaultdict
from pathlib import Path

from solver.engine.klondike.decide import open_search
from solver.engine.limits import Limits, Run, Technique

# Few positions come to pins, or to the search of the real game, unless they are made to.
MODES = {
    "usual": Technique.ALL,
    "pins": Technique.ALL & ~Technique.RESTARTS,
    "no ladder": Technique.ALL & ~Technique.LADDER,
}
TRAPS = defaultdict(list)
for _line in (Path(__file__).parent / "known/traps.jsonl").read_text(encoding="utf-8").splitlines():
    _row = json.loads(_line)
    TRAPS[_row["trap"]].append(_row["position"])


def trap_verdict(position, mode):
    search = open_search(position, MODES[mode])
    if mode == "pins":
        search.use_pins()
    return Run(Limits()).drive(search, 3000)
