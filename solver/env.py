"""Gymnasium environments: `gymnasium.make("solver.env:Klondike-v0")`, and "solver.env:Cats-v0"."""

from collections.abc import Callable
from functools import wraps
from random import Random
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import gymnasium
import numpy as np
from numpy.typing import NDArray

from solver.engine.codec import encode_moves, require_known
from solver.engine.decide import encode
from solver.engine.state import Board
from solver.games import GAMES, Position, checked, make_rules, seeded
from solver.games.arguments import check_switches, refusal
from solver.games.base import Move
from solver.games.cards import UNKNOWN
from solver.games.cats import ORDERS
from solver.output.board import board_text

Observation: TypeAlias = NDArray[np.uint8]
Policy: TypeAlias = Callable[[Observation, NDArray[np.int8]], int]
Info: TypeAlias = dict[str, Any]

MOST_STEPS = 1000
MOVES = {
    "klondike": (
        *(f"{card}-{to}" for card in GAMES["klondike"].deck for to in "1234567f"),
        "draw",
        "recycle",
    ),
    "cats": (
        *(f"{card}-{to}" for card in GAMES["cats"].deck for to in "1234wf"),
        *(f"gather-{order}" for order in ORDERS),
    ),
}
"""By game, the move that each action stands for. The numbers never change."""
_CODES = {game: encode_moves(moves) for game, moves in MOVES.items()}
_SHAPES = {"klondike": (10, 24), "cats": (7, 48)}


def _board(position: Position, thoughtful: bool = False) -> Board:
    return Board(encode(position), _CODES[position.game], thoughtful, UNKNOWN not in position.as_seen().stock)


def _look(board: Board, game: str) -> tuple[Observation, NDArray[np.int8]]:
    return np.ndarray(_SHAPES[game], np.uint8, board.view()), np.frombuffer(board.mask(), np.int8)


class PatienceEnv(gymnasium.Env[Observation, np.int64]):
    """The reward is the change in the cards at home. An illegal action changes nothing, but takes a step."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self, game: str, thoughtful: bool = False, render_mode: str | None = None, **rules: object
    ) -> None:
        check_switches(thoughtful=thoughtful)
        self.rules, self.thoughtful, self.render_mode = make_rules(game, rules), thoughtful, render_mode
        self.moves = MOVES[game]
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self.observation_space = gymnasium.spaces.Box(0, 53, _SHAPES[game], np.uint8)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Deal this seed, or a random one, or begin at `options["position"]`."""
        super().reset(seed=seed)
        seed = int(self.np_random.integers(1 << 63)) if seed is None else seed
        start = (
            checked(options["position"]) if options and "position" in options else seeded(seed, self.rules)
        )
        if start.rules != self.rules:
            raise refusal("position", f"one under the environment's rules, {self.rules}", start.rules)
        require_known(start)
        self._start, self._board, self._line = start, _board(start, self.thoughtful), list[Move]()
        observation, mask = _look(self._board, start.game)
        return observation, {"action_mask": mask}

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        if not 0 <= action < len(self.moves):
            raise refusal("action", f"a number below {len(self.moves)}", action)
        board, before = self._board, self._board.home
        if legal := before < 52 and board.play(int(action)):
            self._line.append(self.moves[action])
        observation, mask = _look(board, self.rules.game)
        info = {"action_mask": mask, "illegal": not legal, "won": board.home == 52}
        return (
            observation,
            float(board.home - before),
            board.home == 52 or 1 not in mask.tobytes(),
            False,
            info,
        )

    def render(self) -> Any:
        position = self._start.play(*self._line)
        return board_text(position if self.thoughtful else position.as_seen()) if self.render_mode else None


def as_player(policy: Policy) -> Callable[[Position, Random], Move | None]:
    """A player for `survey`, from a function of the observation and the mask that returns an action.

    It gives up after MOST_STEPS, where the environment would truncate the game.
    """
    steps = WeakKeyDictionary[Random, int]()  # Each game has a generator of its own.

    @wraps(policy)
    def player(position: Position, rng: Random) -> Move | None:
        observation, mask = _look(_board(position, thoughtful=True), position.game)
        while steps.setdefault(rng, 0) < MOST_STEPS:
            steps[rng] += 1
            if not 0 <= (action := policy(observation, mask)) < len(mask):
                raise refusal("action", f"a number below {len(mask)}", action)
            if mask[action]:
                return MOVES[position.game][action]
        return None

    return player


for _game in GAMES.values():
    gymnasium.register(
        f"{_game.short}-v0",
        "solver.env:PatienceEnv",
        max_episode_steps=MOST_STEPS,
        kwargs={"game": _game.name},
    )
