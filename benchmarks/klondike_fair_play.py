"""How often does `hint --fair` win at Klondike, how long does it take, and do its chances come true?

    python benchmarks/klondike_fair_play.py --first 2000001 --games 2000 --out games.jsonl
    python benchmarks/klondike_fair_play.py --games 300 --draw 1 --redeals 2
    python benchmarks/klondike_fair_play.py --games 300 --stray
    python benchmarks/klondike_fair_play.py --games 20 --times

The referee holds the hidden cards, and the adviser is asked afresh at every move. The chance of each move
that turns up a card is set against the game's end. With --stray, each game plays one move that was rated
below the best, and only that move's chance is counted. The last line is the correction that would fit
these games: slope 1 and edge 0 mean none (see `_EDGES` in solver/engine/klondike/fair.py).
"""

import argparse
import json
from itertools import islice
from math import log, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, quantiles, stdev
from time import process_time
from typing import NamedTuple

from calibration import Forecast, report

from solver.analysis.fair import fair_hint, follow
from solver.engine.decide import open_decider
from solver.engine.fair import advise
from solver.engine.limits import Limits, Run
from solver.engine.result import Verdict
from solver.games import Klondike, KlondikeRules, Position
from solver.studies.survey.summary import interval

QUICK_NODES = 3000


class Played(NamedTuple):
    seed: int
    won: bool
    home: int | None
    """The cards home at the end. None if the game was left once its outcome was known."""
    chances: list[float]


def followed(seed: int, position: Position, effort: float) -> Played:
    chances: list[float] = []
    unseen = position.as_seen().unknown
    for option, after in follow(position, effort=effort):
        before, unseen, position = unseen, after.as_seen().unknown, after
        if option.chance == 1:
            return Played(seed, True, 52, chances)
        if unseen < before and option.chance:
            chances.append(round(option.chance, 4))
    return Played(seed, position.is_won, position.home, chances)


def decided(seed: int, deal: Position, effort: float) -> Played:
    """The same game, left as soon as the solver, which sees every card, proves it lost."""
    decider = open_decider(deal)

    def is_lost(position: Position) -> bool:
        return decider.verdict(Run(Limits()), position, QUICK_NODES) is Verdict.UNWINNABLE

    won, unseen = False, deal.as_seen().unknown
    for option, after in () if is_lost(deal) else follow(deal, effort=effort):
        won, before, unseen = option.chance == 1 or after.is_won, unseen, after.as_seen().unknown
        if won or (unseen < before and is_lost(after)):
            break
    return Played(seed, won, None, [])


def strayed(seed: int, deal: Position, effort: float) -> Played:
    rng = Random(f"stray {seed}")
    for _, after in islice(follow(deal, effort=effort), rng.randrange(40), None):
        advice = advise(after, Run(Limits()), effort=effort)
        if worse := [option for option in advice.options if 0 < option.chance < advice.chance]:
            move, chance = rng.choice(worse)
            return followed(seed, after.play(move), effort)._replace(chances=[chance])
    return Played(seed, False, None, [])


def report_times(deals: list[Klondike], effort: float) -> None:
    """Time whole hints, which rate every legal move. Each has its own seed, so no play-out is reused."""
    times: list[float] = []
    for position in deals:
        while True:
            started = process_time()
            found = fair_hint(position, Limits(), seed=len(times), effort=effort)
            times.append(process_time() - started)
            if not found.plan:
                break
            position = position.play(found.plan[0])
    most = quantiles(times, n=100)[-1]
    print(
        f"{len(times)} hints: mean {fmean(times):.3f} s, 99 in 100 {most:.3f} s, slowest {max(times):.3f} s"
    )


def mean_text(values: list[float], unit: str) -> str:
    mean, margin = fmean(values), 1.96 * stdev(values) / sqrt(len(values))
    return f"{mean:+.1f}{unit} ({mean - margin:+.1f} to {mean + margin:+.1f})"


def report_wins(games: list[Played], others: dict[int, Played]) -> None:
    wins = sum(game.won for game in games)
    low, high = interval(wins, 0, len(games))
    print(f"won {wins} of {len(games)}, {wins / len(games):.1%} ({low:.1%} to {high:.1%})")
    scores = [5.0 * game.home - 52 for game in games if game.home is not None]
    if len(scores) > 1:
        print(f"Vegas score in {len(scores)} whole games:", mean_text(scores, ""))
    gains = [100.0 * (game.won - others[game.seed].won) for game in games if game.seed in others]
    if len(gains) > 1:
        print(f"gain on {len(gains)} common deals:", mean_text(gains, " points"))


def read_games(path: Path | None) -> dict[int, Played]:
    lines = path.read_text(encoding="utf-8").splitlines() if path and path.exists() else []
    return {game.seed: game for game in (Played(**json.loads(line)) for line in lines)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Play whole games of Klondike by the fair advice.")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--draw", type=int, default=3)
    parser.add_argument("--redeals", type=int, help="default: unlimited")
    parser.add_argument("--no-worry-back", action="store_true")
    parser.add_argument("--spaces", default="king")
    parser.add_argument("--runs", default="any")
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument(
        "--out", type=Path, help="keeps each game, and resumes; use one file for each setting"
    )
    parser.add_argument("--against", type=Path, help="another player's --out, to compare deal by deal")
    manner = parser.add_mutually_exclusive_group()
    manner.add_argument("--stray", action="store_true", help="measure moves that were not advised")
    manner.add_argument("--quick", action="store_true", help="only count wins, and leave games that are lost")
    manner.add_argument("--times", action="store_true", help="only time the hints")
    options = parser.parse_args()
    rules = KlondikeRules(
        options.draw, options.redeals, not options.no_worry_back, options.spaces, options.runs
    )
    seeds = range(options.first, options.first + options.games)
    print(rules)
    if options.times:
        return report_times([Klondike.from_seed(seed, rules) for seed in seeds], options.effort)
    play = strayed if options.stray else decided if options.quick else followed
    games, started = read_games(options.out), process_time()
    for seed in seeds:
        if seed not in games:
            games[seed] = play(seed, Klondike.from_seed(seed, rules), options.effort)
            if options.out:
                with options.out.open("a", encoding="utf-8") as file:
                    print(json.dumps(games[seed]._asdict()), file=file)
    print(f"{process_time() - started:.0f} s of CPU")
    played = [games[seed] for seed in seeds]
    if not options.stray:
        report_wins(played, read_games(options.against))
    rows = [
        Forecast(game.seed, chance, (log(chance / (1 - chance)), 1.0), game.won)
        for game in played
        for chance in game.chances
    ]
    return report(rows) if rows else None


if __name__ == "__main__":
    main()
