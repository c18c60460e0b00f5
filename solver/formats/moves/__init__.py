"""A text of moves: a list, JSON, or a solver's whole output, with the rules that it states."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from solver.errors import Command, InputError, Option
from solver.formats.moves.piles import read_pile_moves
from solver.formats.moves.typed import is_title, listed_moves, scan_moves, told_moves
from solver.formats.orders import check_played
from solver.formats.peers.programs import PEER_NOTATIONS, VERDICTS
from solver.formats.phrases import UNREAD, Statement, doubted, statements
from solver.formats.printed import REPLAY, SENTENCE
from solver.formats.shapes import MOVES_LABEL, starts_json
from solver.formats.splitting import only_deal
from solver.formats.text import PADDING, Line, content, numbered, plain_text, quoted
from solver.formats.tokens import only_cards
from solver.games import RULES, Klondike, Position
from solver.games.base import Move

_PLAIN = re.compile("[2-9ATJQK][CDHS]-[1-7fw]|draw|recycle|gather-[1-4]{4}")
_VERDICT = rf"\W*?(?:{'|'.join(VERDICTS.values())})|{MOVES_LABEL}[\d\s]*$"


class Script(NamedTuple):
    """`lines` are yet to be read against a position; `listed` are not. A saved game also has its `start`."""

    lines: Sequence[Line] = ()
    stated: tuple[Statement, ...] = ()
    listed: Sequence[Move] = ()
    start: Position | None = None

    def moves(
        self, position: Position | None, notation: str | None = None, preferred: str | None = None
    ) -> tuple[list[Move], list[str]]:
        """The moves in our notation, and notes. `preferred` chooses between notations that all replay."""
        if not (lines := self.lines):
            return list(self.listed), []
        if position is None or notation == "patience":
            return scan_moves(lines), []
        if told := [line for line in lines if re.match(SENTENCE, line.text)]:
            return told_moves(told, position), []
        if notation:
            check_played(position.game, f"{notation} writes moves only for")
        named = [each for each in PEER_NOTATIONS if notation in (None, each.name)]
        fitting = [each for each in named if all(map(each.fits, lines))]
        if notation and not fitting:
            misfit = next(line for line in lines if not named[0].fits(line))
            raise InputError(f"line {misfit.number}: these are not moves as {named[0].title} writes them")
        # "5D" alone is far more likely a card whose move is unfinished.
        cards = all(only_cards(line.text) and re.search("[0-9]", line.text) for line in lines)
        if not fitting or not isinstance(position, Klondike) or (cards and not notation):
            return scan_moves(lines), []
        return read_pile_moves(lines, position, fitting, preferred)


def read_script(text: str | bytes) -> Script:
    lines = numbered(plain_text(text))
    words = [word for _, line in lines for word in line.split()]
    if all(map(_PLAIN.fullmatch, words)):
        return Script(listed=words)
    stated, lines = _below_board(lines) or _below_titles(lines)
    stated = [each for each in stated if each.name in (*RULES, "preset") or each.names_game]
    if lines and starts_json(lines[0].text):
        script = _from_json(content(lines))
        return script._replace(stated=(*stated, *script.stated))
    moves: list[Line] = []
    for line in lines:
        # A remark on a move may well speak of draws and passes, so only a whole statement raises a doubt.
        text, _, remark = line.text.partition("#")
        said = [each for each in statements(Line(line.number, remark)) if each.value != UNREAD]
        stated += doubted(said, f"{quoted(remark.strip())} may be a rule; put it above the moves")
        if text == REPLAY:
            moves = []
        elif text.strip(PADDING) and not re.match(_VERDICT, text.rstrip()):
            label = re.match(MOVES_LABEL, text)
            moves.append(Line(line.number, text.rstrip(PADDING)).blanked(label.end() if label else 0))
    if any("▸" in line.text for line in moves):  # lonelybot prints the same moves again in letters.
        moves = [line for line in moves if not re.fullmatch(r"[@A-L\s]+", line.text)]
    return Script(moves, tuple(stated))


def _below_board(lines: list[Line]) -> tuple[list[Statement], list[Line]] | None:
    """If the text starts with a deal, as a solver's whole output does: its rules, and the lines below it."""
    starts = f"{_VERDICT}|{MOVES_LABEL}|{SENTENCE}"
    end = next((at for at, line in enumerate(lines) if re.match(starts, line.text.rstrip())), len(lines))
    found = None
    with suppress(InputError):
        found = only_deal(lines[:end])
    if found and end == len(lines):
        raise InputError("found a deal, expected moves")
    return found and (list(found.stated), lines[end:])


def _below_titles(lines: list[Line]) -> tuple[list[Statement], list[Line]]:
    """The last line is no title, or any mistyped move would pass for one."""
    last = max((line.number for line in content(lines)), default=0)
    titles = list(takewhile(lambda line: line.number != last and is_title(line), lines))
    stated = [each for line in titles if not re.match(_VERDICT, line.text) for each in statements(line)]
    return stated, lines[len(titles) :]


def _from_json(lines: Sequence[Line]) -> Script:
    from solver.formats.jsontext import parse_json
    from solver.formats.saved import is_saved, read_record, rules_of

    record = parse_json(lines)
    if is_saved(record):
        found = read_record(record, lines[0])
        return Script((), found.stated, found.played, found.position)
    if not isinstance(record, dict):
        return Script(listed=listed_moves(record, lines) if isinstance(record, list) else ())
    match record:
        case {"deals": [dict(only)]}:
            record |= only
    if not isinstance(items := record.get("moves"), list):
        solve = Command("solve", Option("json"))
        raise InputError('the JSON has no list of "moves"; expected what ', solve, " prints")
    return Script((), rules_of(record, lines[0]), listed_moves(items, lines))
