"""How often does `hint --fair` win at Klondike, and do its chances come true?

    python benchmarks/klondike_fair_play.py --first 1000001 --games 2000
    python benchmarks/klondike_fair_play.py --games 300 --draw 1 --redeals 2
    python benchmarks/klondike_fair_play.py --games 300 --stray

The referee holds the hidden cards, and the adviser is asked afresh at every move. The chance of each move
that turns up a card is set against the game's end. With --stray, each game plays one move that was rated
below the best, and only that move's chance is counted. The last line is the correction that would fit
these games: slope 1 and edge 0 mean none (see `_EDGE` in solver/engine/klondike/fair.py).
"""

import argparse
from itertools import islice
from math import log
from random import Random
from time import process_time

from calibration import Forecast, report

from solver.analysis.fair import follow
from solver.engine.fair import advise
from solver.engine.limits import Limits, Run
from solver.games import Klondike, KlondikeRules, Position
from solver.studies.survey.summary import interval


def followed(position: Position, effort: float) -> tuple[list[float], int, bool]:
    """The chances that were given, the number of moves, and whether the game was won."""
    chances, moves, unseen = [], 0, position.as_seen().unknown
    for option, after in follow(position, effort=effort):
        before, unseen, position = unseen, after.as_seen().unknown, after
        moves += 1
        if unseen < before and 0 < option.chance < 1:
            chances.append(option.chance)
    return chances, moves, position.is_won


def strayed(position: Position, effort: float, rng: Random) -> tuple[list[float], int, bool]:
    for _, after in islice(follow(position, effort=effort), rng.randrange(40), None):
        advice = advise(after, Run(Limits()), effort=effort)
        if worse := [option for option in advice.options if 0 < option.chance < advice.chance]:
            move, chance = rng.choice(worse)
            return [chance], *followed(after.play(move), effort)[1:]
    return [], 0, False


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
    parser.add_argument("--stray", action="store_true", help="measure moves that were not advised")
    options = parser.parse_args()
    rules = KlondikeRules(
        options.draw, options.redeals, not options.no_worry_back, options.spaces, options.runs
    )
    rows: list[Forecast] = []
    wins, longest, started = 0, 0, process_time()
    for seed in range(options.first, options.first + options.games):
        deal = Klondike.from_seed(seed, rules)
        chances, moves, won = (
            strayed(deal, options.effort, Random(f"stray {seed}"))
            if options.stray
            else followed(deal, options.effort)
        )
        rows += [Forecast(seed, chance, (log(chance / (1 - chance)), 1.0), won) for chance in chances]
        wins, longest = wins + won, max(longest, moves)
    if not options.stray:
        low, high = interval(wins, 0, options.games)
        print(f"{rules}: won {wins} of {options.games}, {wins / options.games:.1%} ({low:.1%} to {high:.1%})")
        print(f"{(process_time() - started) / options.games:.2f} s of CPU a game; at most {longest} moves")
    report(rows)


if __name__ == "__main__":
    main()
