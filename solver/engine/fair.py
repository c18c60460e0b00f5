"""Fair play: advisers and simple players that use only what a player can know."""

from solver.engine.base import SEEDS, Advice, Comparison
from solver.engine.decide import engine_of
from solver.engine.limits import Run
from solver.games import Position
from solver.games.base import Move

_MOST_EFFORT = 1e6


def advise(
    position: Position, run: Run, *, seed: int = 0, effort: float = 1.0, every_move: bool = True
) -> Advice:
    """The advice for a checked position, from the cards seen. `effort` scales the number of guesses.

    Without `every_move`, only the best move need be among the options, which is much quicker.
    """
    shown = position.as_seen()
    if shown.is_won:
        return Advice(position=shown, plan=(), options=(), chance=1.0)
    return engine_of(shown).fair().advise(shown, run, seed % SEEDS, min(effort, _MOST_EFFORT), every_move)


def compare(
    shown: Position, first: Move, second: Move, run: Run, *, seed: int = 0, effort: float = 1.0
) -> Comparison:
    """The chances after two legal moves, before any card that they turn up is seen.

    `shown` must already hide what the player cannot know. Both moves are tried on the same guesses, and
    these are not the guesses that chose what to play next, which would flatter that choice.
    """
    return (
        engine_of(shown).fair().compare(shown, (first, second), run, seed % SEEDS, min(effort, _MOST_EFFORT))
    )


def sure_move(position: Position) -> Move | None:
    """The advice, where it takes no thought."""
    return engine_of(position).fair().sure_move(position.as_seen())


def simple_game(position: Position, seed: int, *, tips: bool) -> bool:
    """Whether random play, or play by the usual tips, wins this deal. The referee plays every move."""
    return engine_of(position).simple().wins_game(position, seed, tips)


def simple_wins(position: Position, games: int, seed: int = 0) -> int:
    """How many of these games a simple, slightly careless player wins on this deal without peeking."""
    return engine_of(position).simple().careless_wins(position, games, seed % SEEDS)
