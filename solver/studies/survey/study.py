"""What a survey measures, and the work that it does for each seed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from hashlib import blake2b
from time import perf_counter
from typing import Any, TypeAlias

from solver.engine.limits import Limits
from solver.engine.proofs import with_proof
from solver.engine.result import Result, Stop, Verdict
from solver.errors import InputError, InternalError, Message, Option
from solver.games import GAMES, Rules
from solver.games.arguments import check_positive, check_type, refusal
from solver.games.rules import rules_text
from solver.studies.seeds import Dealer

WON, LOST = "won", "lost"
CHECKED = "checked"
PLAYERS = ("fair", "random", "tips")
_FAIR_EDITION = {"klondike": "3"}
"""Raise a game's entry when its fair player's moves change, so that a resumed survey says so."""

Row: TypeAlias = tuple[Any, ...]
"""A deal's seed, outcome, nodes, seconds, and the limit that stopped it. Fair play counts no nodes.

For a user's own player, the deal's verdict and the outcome for our player follow. If losses are checked,
so does what came of the proof. It is a plain tuple because millions are made, pickled and stored.
"""


@dataclass(frozen=True, slots=True)
class Study:
    """Everything that the outcome of a seed depends on. With no `player`, the solver sees every card.

    A user's own player is compared `against` one of ours, and `code` tells a player's versions apart. Its
    name is only a label: nothing is ever imported from a study.
    """

    rules: Rules
    numbering: str = "patience"
    player: str | None = None
    effort: float = 1.0
    sample_seed: int = 0
    against: str | None = None
    code: str | None = field(default=None, compare=False)

    @classmethod
    def chosen(
        cls,
        dealer: Dealer,
        player: str | None,
        effort: float | None,
        sample_seed: int | None,
        against: str | None,
        code: str | None,
    ) -> "Study":
        """The study that a caller's options ask for."""
        if against not in (None, *PLAYERS):
            raise refusal("against", "fair, random or tips", against)
        if against and not code:
            raise InputError(
                Option("against"), " needs a player of your own, as ", Option("player", "MODULE:FUNCTION")
            )
        against = (against or "tips") if code else None
        if sample_seed is not None:
            check_type("sample_seed", sample_seed, int, "a whole number")
            if player is None:
                raise InputError(
                    Option("sample_seed"), " seeds a player's guesses, so it needs ", Option("fair")
                )
        if effort is not None:
            check_positive("effort", effort)
            if "fair" not in (player, against):
                raise InputError(
                    Option("effort"), " is for the player that ", Option("fair"), " gives by default"
                )
        if player == "fair":
            code = code or _FAIR_EDITION.get(dealer.rules.game)
        return cls(
            dealer.rules, dealer.numbering, player, float(effort or 1), sample_seed or 0, against, code
        )

    @property
    def dealer(self) -> Dealer:
        return Dealer(self.rules, self.numbering)

    @property
    def outcomes(self) -> tuple[str, ...]:
        """The win, the loss, and any other."""
        return (WON, LOST) if self.player else tuple(verdict.value for verdict in Verdict)

    @property
    def title(self) -> str:
        title = rules_text(self.rules, fair=self.player is not None)
        by = self.player if self.against else f"the {self.player} player"
        return title if self.player in (None, "fair") else f"{title}, by {by}"

    def settings(self) -> dict[str, Any]:
        """The fields that a survey's file records."""
        fields = {"game": self.rules.game, **asdict(self.rules), "numbering": self.numbering}
        guessing = {"effort": self.effort, "sample_seed": self.sample_seed} if self.player else {}
        own = {name: value for name in ("against", "code") if (value := getattr(self, name))}
        return fields | {"player": self.player} | guessing | own

    def unlike(self, other: "Study") -> Message:
        """This study's options, where they are not the other's."""

        def said(name: str, value: object) -> str | Option:
            return "thoughtful play" if name == "player" and not value else Option(name, value)

        old, new = self.settings(), other.settings()
        names = [name for name in old if name != "code" and old[name] != new.get(name, old[name])]
        pairs = [Message(said(name, old[name]), ", not ", said(name, new[name])) for name in names]
        return Message(pairs[0], *(Message(" and ", pair) for pair in pairs[1:]))

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> "Study":
        """A rule that is left out has its default."""
        rules = dict(settings)
        ours = {name: rules.pop(name) for name in cls.__match_args__[1:] if name in rules}
        return cls(GAMES[rules.pop("game")].rules.from_json(rules), **ours)

    def __call__(self, seeds: Sequence[int], limits: Limits) -> Iterator[Row]:
        if self.player:
            return (self._play(seed, limits) for seed in seeds)
        decided = zip(seeds, self.dealer.decisions(seeds, limits), strict=True)
        return (
            (seed, str(verdict), nodes, round(seconds, 6), stopped and stopped.value)
            for seed, (verdict, nodes, seconds, _, stopped, _) in decided
        )

    def lost(self, seed: int, stop: Stop) -> Row:
        return seed, Verdict.UNDECIDED.value, None if self.player else 0, 0.0, stop.value

    def _play(self, seed: int, limits: Limits) -> Row:
        from solver.analysis.fair import play_out

        # Each game has its own guesses, so that the games are independent. The hash keeps the
        # guesses apart from the stream that shuffled the deal.
        guesses = int.from_bytes(blake2b(f"{self.sample_seed} {seed}".encode(), digest_size=8).digest())
        started = perf_counter()
        try:
            won = play_out(self.dealer(seed), str(self.player), guesses, effort=self.effort, limits=limits)
        except InternalError as error:
            raise InternalError(f"seed {seed}: {error}") from error
        return seed, WON if won else LOST, None, round(perf_counter() - started, 6), None


@dataclass(frozen=True, slots=True)
class Checking:
    """A study's work, with a proof of each loss. The row has CHECKED, or why there is no proof."""

    study: Study

    def __call__(self, seeds: Sequence[int], limits: Limits) -> Iterator[Row]:
        dealer = self.study.dealer
        for row in self.study(seeds, limits):
            seed, outcome, nodes, seconds, _ = row
            if outcome != Verdict.UNWINNABLE:
                yield *row, None, None, None
                continue
            lost = Result(position=dealer(seed), verdict=Verdict.UNWINNABLE, seconds=seconds)
            try:
                lost = with_proof(lost, limits)
            except InternalError as error:
                raise InternalError(f"seed {seed}: {error}") from error
            proof = str(lost.unchecked or CHECKED)
            yield seed, outcome, nodes, round(lost.seconds, 6), None, None, None, proof

    def lost(self, seed: int, stop: Stop) -> Row:
        return *self.study.lost(seed, stop), None, None, None
