"""The hint that uses only what a player can know, and whole games played without peeking."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from solver.analysis.analysts import analyst_of
from solver.analysis.hint import scoring_plan
from solver.analysis.words import WON, explain
from solver.engine.base import Advice, RatedMove
from solver.engine.decide import engine_of, open_decider
from solver.engine.fair import advise, simple_game, sure_move
from solver.engine.limits import Limits, Run
from solver.engine.result import Verdict, stop_json
from solver.errors import InputError
from solver.games import Position
from solver.games.base import Move, Report, heading
from solver.games.cards import RANK, UNKNOWN
from solver.games.unseen import filled, missing, wanted

_DEFAULT_LIMITS = Limits()
_GUESS_NODES = 500_000


class Player(StrEnum):
    """Who plays a whole game: the adviser, random choice, or the usual tips."""

    FAIR = "fair"
    RANDOM = "random"
    TIPS = "tips"


@dataclass(frozen=True, slots=True, kw_only=True)
class FairHint(Advice, Report):
    """The adviser's answer, with its words.

    `exhausted` is a proof that, however the unseen cards lie, none can be shown and no more can go home.
    """

    exhausted: bool = False

    @property
    def text(self) -> str:
        """The move and its point, or why there is none."""
        if self.plan:
            return explain(self.position, self.plan)
        if self.position.is_won:
            return WON
        if not self.options:
            return "There is no move left."
        return f"{'No move can' if self.exhausted else 'No way was found to'} get this game any further."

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
    return hint_within(position, Run(limits), seed=seed, effort=effort, every_move=every_move)


def hint_within(
    position: Position, run: Run, *, seed: int = 0, effort: float = 1.0, every_move: bool = True
) -> FairHint:
    advice = advise(position, run, seed=seed, effort=effort, every_move=every_move)
    found = FairHint(**{name: getattr(advice, name) for name in Advice.__slots__})
    return found if found.plan or position.is_won else _playing_on(found, run, seed, effort)


def _playing_on(found: FairHint, run: Run, seed: int, effort: float) -> FairHint:
    """Where the adviser has no plan, the complete searches take over, as it leaves out some legal moves.

    They play for a win of one fixed guess at the unseen cards, or else to show any of them. If none can be
    shown the game is lost, and every guess has the same best score, so they play for that.
    """
    shown, analyst = found.position, analyst_of(found.position)
    guess = filled(shown, sorted(missing(shown), key=RANK.__getitem__, reverse=True))  # Low cards on top.
    reach, line = engine_of(shown).scouting().look(shown, run, None) if shown.unknown else (None, ())
    lost, plan = reach is Verdict.UNWINNABLE, line
    if not lost:
        decider = open_decider(guess)
        win = decider.decide(run, nodes=_GUESS_NODES if shown.unknown else None)
        lost = win.verdict is Verdict.UNWINNABLE and not shown.unknown
        if win.moves:
            plan = analyst.plan_to_win(win, decider, run)
        elif line:
            plan = analyst.plan_to_look(shown, line, run)
    chance = 0.0 if lost else found.chance

    def rate(*moves: Move) -> float:
        after = shown.play(*moves)
        ask = advise if wanted(after) else hint_within
        return chance and ask(after, run, seed=seed, effort=effort, every_move=False).chance

    if not plan:
        plan, score = scoring_plan(guess, run)
        found = replace(found, exhausted=lost and not plan and bool(score.optimal))
    elif not shown.unknown:
        chance = 1.0
    elif chance:
        chance = rate(*plan) or chance
    others = [RatedMove(move, min(rate(move), chance)) for move, _ in found.options if move not in plan[:1]]
    others.sort(key=lambda option: -option.chance)
    options = *(RatedMove(move, chance) for move in plan[:1]), *others
    return replace(found, plan=plan, options=options, chance=chance, stopped=run.spent)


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
            if not (found.chance and found.plan):
                break
            move = found.plan[0]
        position = position.play(move)
    return position.is_won


def _need_every_card(position: Position) -> None:
    if position.unknown:
        raise InputError(f"the referee needs every card to play a game out; {position.unknown} are {UNKNOWN}")
