"""A search's verdict in plain English."""

from collections.abc import Sequence

from solver.engine.lines import NO_WORRY_BACK, WHOLE_RUNS, relied_on
from solver.engine.result import Result, Verdict, stop_text
from solver.errors import Message
from solver.games import Position
from solver.games.base import Move
from solver.games.cards import count, listed

_DEEDS = {
    WHOLE_RUNS: "moves part of a run",
    NO_WORRY_BACK: "takes a card back from a foundation (worry-back)",
}


def verdict_text(result: Result) -> Message:
    """The verdict, with what the shortest-win or best-score search proved."""
    if result.verdict is Verdict.WINNABLE:
        text = _win_text(result)
    elif result.verdict is Verdict.UNWINNABLE:
        text = _loss_text(result)
    else:
        text = Message("Undecided: ", stop_text(result.stopped), ".", _longer_text(result))
    if result.home is None:
        return Message(text)
    score = f"{result.home} of 52 cards home"
    if (vegas := result.to_json().get("vegas_score")) is not None:
        score += f", Vegas score {vegas}"
    if result.optimal:
        return Message(text, f" Best score: {score}. No line does better.")
    why = Message(" Not proved best: ", stop_text(result.stopped), ".")
    return Message(text, f" Best score found: {score}.", "" if result.verdict is Verdict.UNDECIDED else why)


def _win_text(result: Result) -> str:
    if not result.moves:
        return "Already won: every card is home."
    length = f"Winnable in {_moves(result, result.length)}"
    if result.optimal is None and result.max_moves is not None:
        return f"{length}, within the {result.max_moves} allowed."
    if result.lower_bound is None:
        return f"{length}."
    if result.optimal:
        return f"{length}; no win is shorter."
    return Message(
        f"{length}; no win is shorter than {result.lower_bound} (", stop_text(result.stopped), ")."
    )


def _loss_text(result: Result) -> str:
    if result.max_moves is None:
        return "Unwinnable: a complete search found no way to win."
    if result.lower_bound is None:
        return "Unwinnable in any number of moves: a complete search found no way to win."
    return f"No win is as short as {_moves(result, result.max_moves)}; that is proved.{_longer_text(result)}"


def _longer_text(result: Result) -> str:
    return f" The game itself can be won, in {result.longer_win} moves." if result.longer_win else ""


def _moves(result: Result, number: int) -> str:
    return count(number, "move") + " (recycles not counted)" * result.free_recycles


def disputed_text(position: Position, moves: Sequence[Move]) -> str:
    """The warning for a line that splits a run or takes a card back; otherwise nothing."""
    if not (bans := relied_on(position, moves)):
        return ""
    deeds = listed([_DEEDS[ban] for ban in bans], "and")
    flags = bans if len(bans) == 1 else [bans[0], " or ", bans[1]]
    return Message(f"This line {deeds}. If your rules forbid that, add ", *flags, ".")
