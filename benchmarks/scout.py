"""Plays whole deals by `solver.scout`, with the unseen cards held outside it.

python benchmarks/scout.py --seeds 4000001-4001000 --out draw3.jsonl
python benchmarks/scout.py --seeds 4000001-4000100 --unseen-stock

The stock starts as a fair player knows it (`as_seen`). Each verdict is checked against `solve` with all
the cards, and each win is played on the real deal. With --out, a run carries on from that file.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean, median
from time import process_time
from typing import Annotated, Any

import typer

from solver import Position, Verdict, scout, solve
from solver.cli.options import Seeds, flatten
from solver.cli.rules import RuleOptions
from solver.games import seeded
from solver.games.cards import UNKNOWN
from solver.games.rules import rules_text
from solver.games.unseen import card_at
from solver.play.game import Sitting
from solver.studies.seeds import seed_range


def follow(real: Position, shown: Position) -> dict[str, Any]:
    """What a player who does as they are told goes through."""
    game = Sitting(shown, table=True)
    played = undone = back = 0
    seconds = []
    while True:
        started = process_time()
        found = scout(game.deal, game.moves)
        seconds.append(round(process_time() - started, 4))
        undone += game.undo(found.undo)
        game.play(found.moves)
        played += len(found.moves)
        back += found.undo > 0
        table = real.play(*game.moves)
        if not game.wanted:
            break
        game.turn_up([card_at(table, place) for place in game.wanted])
    is_right = table.is_won or found.verdict is solve(real, shorten=False).verdict is Verdict.UNWINNABLE
    counts = {"played": played, "undone": undone, "back": back, "seen": shown.unknown - found.unseen}
    return {"verdict": found.verdict.value, "right": is_right, **counts, "seconds": seconds}


def report(games: list[dict[str, Any]]) -> None:
    for verdict in sorted({game["verdict"] for game in games}, reverse=True):
        these = [game for game in games if game["verdict"] == verdict]
        played, undone, back, seen = (
            [game[key] for game in these] for key in ("played", "undone", "back", "seen")
        )
        print(
            f"{len(these)} {verdict}: {mean(played):.1f} moves played (median {median(played):.0f}, "
            f"most {max(played)}), {mean(undone):.1f} undone, {mean(back):.1f} times back "
            f"({back.count(0)} games never), {mean(seen):.1f} cards learnt"
        )
    times = sorted(seconds for game in games for seconds in game["seconds"])
    print(
        f"{len(times)} replies: median {median(times):.3f} s, 99% {times[len(times) * 99 // 100]:.3f} s, "
        f"worst {times[-1]:.3f} s; {sum(times) / len(games):.2f} s a game (CPU time)"
    )


def main(
    rules: RuleOptions,
    seeds: Seeds = "1-20",
    unseen_stock: Annotated[bool, typer.Option("--unseen-stock", help="Hide Klondike's stock too.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep each game here, a line each.")
    ] = None,
) -> None:
    title = rules_text(rules.rules()) + "; stock unseen" * unseen_stock
    lines = out.read_text().splitlines(keepends=True) if out and out.exists() else []
    kept = [json.loads(line) for line in lines if line.endswith("\n")]
    done = {game["seed"]: game for game in kept if game["title"] == title}
    games = []
    for seed in seed_range(seeds or ""):
        if seed not in done:
            real = seeded(seed, rules.rules())
            shown = real.as_seen()
            if unseen_stock:
                shown = replace(shown, stock=(UNKNOWN,) * len(shown.stock))  # type: ignore[type-var]
            done[seed] = {"title": title, "seed": seed} | follow(real, shown)
            if out:
                with out.open("a") as file:
                    print(json.dumps(done[seed]), file=file)
        games.append(done[seed])
    print(title)
    report(games)
    if wrong := [game["seed"] for game in games if not game["right"]]:
        sys.exit(f"Neither won nor proved lost: seeds {wrong}")


if __name__ == "__main__":
    typer.run(flatten(main))
