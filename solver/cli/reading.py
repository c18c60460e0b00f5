"""The options that name a deal and its moves."""

import os
from dataclasses import dataclass
from typing import Annotated

from typer import Argument, BadParameter, Option

from solver.api.reading import Named, Reading, read_game, seed_title, won_at_draw_one
from solver.cli.options import LimitOptions
from solver.cli.render import remark, say, worded
from solver.cli.rules import RuleOptions
from solver.engine.result import Verdict
from solver.errors import IllegalMoveError, InputError
from solver.formats import FORMATS, NOTATIONS, NUMBERINGS
from solver.formats.numberings import seed_named
from solver.formats.sources import is_source, loaded, name_of, refuse_path
from solver.games import Position
from solver.games.base import Move
from solver.games.cards import listed

Format = Annotated[
    str | None, Option("--format", metavar="FORMAT", help=f"Read the input as: {', '.join(FORMATS)}.")
]
Numbering = Annotated[
    str | None,
    Option(
        "--numbering",
        metavar="PROGRAM",
        help=f"Read seeds as the game numbers of {listed(list(NUMBERINGS)[1:], 'or')}.",
    ),
]


def seed_option(help: str) -> object:
    return Option("--seed", metavar="N", parser=_seed, help=help)


def _seed(text: str) -> int:
    try:
        return seed_named(text)
    except InputError:
        raise BadParameter(f"{text[:40]!r} is not a whole number.") from None


@dataclass(frozen=True, kw_only=True)
class DealOptions:
    source: Annotated[
        str | None,
        Argument(metavar="DEAL", show_default=False, help="A file, - for standard input, or the text."),
    ] = None
    seed: Annotated[int | None, seed_option("Deal number N, in place of DEAL.")] = None
    numbering: Numbering = None
    format: Format = None
    after: Annotated[
        str | None, Option("--after", metavar="MOVES", help="Moves already played: a file, - or the text.")
    ] = None
    notation: Annotated[
        str | None,
        Option("--notation", metavar="PROGRAM", help=f"Read moves as {listed(NOTATIONS, 'or')} writes them."),
    ] = None
    rules: RuleOptions

    @property
    def given(self) -> bool:
        return self.source is not None or self.seed is not None

    @property
    def title(self) -> str:
        """A short name for the deal, or nothing if it was typed or piped in."""
        if self.seed is not None:
            return seed_title(self.seed, self.numbering)
        return worded(os.path.basename(self.source)) if self.source and os.path.isfile(self.source) else ""

    def read(self, moves: str | None = None) -> Reading:
        """All that the flags and the argument of --moves give. Call it once: it uses up standard input."""
        if (self.source, self.after, moves).count("-") > 1:
            raise InputError("only one argument may be - (standard input)")
        try:
            reading = read_game(
                _text(self.source),
                seed=self.seed,
                numbering=self.numbering,
                format=self.format,
                game=self.rules.game_name,
                rules=self.rules.overrides(),
                after=_text(self.after),
                moves=_text(moves),
                notation=self.notation,
            )
        except InputError as error:
            for argument in () if isinstance(error, IllegalMoveError) else (self.source, self.after, moves):
                refuse_path(argument or "", is_deal=argument is self.source)
            raise
        remark(*reading.notes)
        return reading

    def position(self) -> Position:
        """The checked position, after the moves of --after."""
        return self.read().position

    def with_moves(self, moves: str) -> tuple[Position, list[Move]]:
        reading = self.read(moves)
        return reading.position, list(reading.moves)


def mention_draw_one(reading: Reading, verdict: object, limits: LimitOptions, as_json: bool) -> None:
    """After a loss, say so if the draw that nobody chose is the cause."""
    for message in won_at_draw_one(reading, limits.limits()) if verdict is Verdict.UNWINNABLE else ():
        remark(message) if as_json else say(message)


def _text(argument: str | None) -> str | Named | None:
    return Named(name_of(argument), loaded(argument)) if argument and is_source(argument) else argument
