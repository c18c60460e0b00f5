"""The hint that uses only what a player can know, and whole games played without peeking."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from solver.analysis.hint import best_effort_plan
from solver.analysis.words import WON, explain
from solver.engine.base import Advice, RatedMove
from solver.engine.fair import advise, simple_game, sure_move
from solver.engine.limits import Limits, Run
from solver.engine.result import stop_json
from solver.errors import InputError
from solver.games import Position
from solver.games.base import Report, heading
from solver.games.cards import RANK, UNKNOWN
from solver.games.unseen import filled, missing

_DEFAULT_LIMITS = Limits()


class Player(StrEnum):
    """Who plays a whole game: the adviser, random choice, or the usual tips."""

    FAIR = "fair"
    RANDOM = "random"
    TIPS = "tips"


@dataclass(frozen=True, slots=True, kw_only=True)
class FairHint(Advice, Report):
    """The adviser's answer, with its words."""

    @property
    def text(self) -> str:
        """The move and its point, or why there is none."""
        if self.plan:
            return explain(self.position, self.plan)
        if self.position.is_won:
            return WON
        return "No move can get this game any further." if self.options else "There is no move left."

    def to_json(self) -> dict[str, Any]:
        return heading(self.position.rules, fair=True) | {
            "best": self.best,
            "plan": list(self.plan),
            "text": self.text,
            "options": [{"move": move, "chance": round(chance, 4)} for move, chance in self.options],
            **stop_json(self.stopped),
        }


def fair_hint(
    position: Position, limits: Limits, *, seed: int = 0, effort: float = 1.0, every_move: bool = True
) -> FairHint:
    """The hint for a checked position, from the cards that have been seen. See `advise`."""
    run = Run(limits)
    advice = advise(position, run, seed=seed, effort=effort, every_move=every_move)
    if not (advice.plan or position.is_won):
        advice = _playing_on(advice, run, seed, effort)
    return FairHint(**{name: getattr(advice, name) for name in Advice.__slots__})


def _playing_on(advice: Advice, run: Run, seed: int, effort: float) -> Advice:
    """Where the adviser sees no card to turn up, play for the most cards home.

    The unseen cards are out of reach, or nearly, so one guess at them will do, and hints for a known deal
    never circle. The guess has low cards on top, to be worth turning up if a house rule leaves a way.
    """
    shown, chance = advice.position, advice.chance
    guess = filled(shown, sorted(missing(shown), key=RANK.__getitem__, reverse=True))
    plan, wins = best_effort_plan(guess, run)
    if not plan:
        return replace(advice, chance=0.0, options=tuple(RatedMove(move, 0.0) for move, _ in advice.options))
    if wins and not shown.unknown:
        chance = 1.0
    elif chance:
        chance = advise(shown.play(*plan), run, seed=seed, effort=effort, every_move=False).chance
    others = (option for option in advice.options if option.move != plan[0])
    options = RatedMove(plan[0], chance), *others
    return replace(advice, plan=plan, options=options, chance=chance, stopped=run.spent)


def follow(
    position: Position, *, seed: int = 0, effort: float = 1.0, limits: Limits = _DEFAULT_LIMITS
) -> Iterator[tuple[RatedMove, Position]]:
    """Play fair hints until there is none. Yields each move and the position after it.

    The referee holds the hidden cards, and the adviser is asked afresh at every move.
    """
    _need_every_card(position)
    while (found := fair_hint(position, limits, seed=seed, effort=effort, every_move=False)).plan:
        position = position.play(found.plan[0])
        yield found.options[0], position


def play_out(
    position: Position,
    player: str = Player.FAIR,
    seed: int = 0,
    *,
    effort: float = 1.0,
    limits: Limits = _DEFAULT_LIMITS,
) -> bool:
    """Whether a player who does not peek wins this deal. The referee plays every move."""
    _need_every_card(position)
    if player not in list(Player):
        raise InputError(f"the player must be one of {', '.join(Player)}, not {player!r}")
    if player != Player.FAIR:
        return simple_game(position, seed, tips=player == Player.TIPS)
    while not (position.is_won or limits.is_cancelled):
        if not (move := sure_move(position)):
            found = fair_hint(position, limits, seed=seed, effort=effort, every_move=False)
            if not found.chance:
                break
            move = found.plan[0]
        position = position.play(move)
    return position.is_won


def _need_every_card(position: Position) -> None:
    if position.unknown:
        raise InputError(f"the referee needs every card to play a game out; {position.unknown} are {UNKNOWN}")
