"""A text of moves, with the rules that it states: a typed list, our sentences, JSON, or a solver's output."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple, cast

from solver.errors import Command, IllegalMoveError, InputError, Option
from solver.formats.deck import without_brackets
from solver.formats.jsontext import described, fault_at, parse_json
from solver.formats.orders import check_played
from solver.formats.peers.moves import read_pile_moves
from solver.formats.peers.programs import PEER_NOTATIONS, VERDICTS
from solver.formats.phrases import TITLE, UNREAD, Statement, doubted, is_exact, statements
from solver.formats.printed import REPLAY, SENTENCE
from solver.formats.shapes import MOVES_LABEL, starts_json
from solver.formats.splitting import is_bare_title, only_deal, title_note
from solver.formats.text import PADDING, Line, content, numbered, plain_text, quoted
from solver.formats.tokens import CARD, card_named, only_cards
from solver.games import RULES, Klondike, Position
from solver.games.base import Move
from solver.games.cards import DECK
from solver.games.words import sentences

_PLAIN = re.compile("[2-9ATJQK][CDHS]-[1-7fw]|draw|recycle|gather-[1-4]{4}")
_VERDICT = rf"\W*?(?:{'|'.join(VERDICTS.values())})|{MOVES_LABEL}[\d\s]*$"
_A_MOVE = "a move such as 7H-3, AS-f, draw, recycle, gather-3142 or 9D-w"
_ARROW = " ?(?:->|[->→]| to ) ?"
_TOKEN = (
    rf"(?ai)(?P<card>{CARD}){_ARROW}(?P<to>foundation|waste|[0-9fw])"
    rf"|(?P<word>draw|recycle)|gather(?:{_ARROW}| )?(?P<order>[0-9]{{4}})"
    rf"|(?P<number>[0-9]{{1,6}})(?:(?P<mark>[.):])|(?=[{PADDING}]))|(?P<gap>[{PADDING}]++)"
)


class Script(NamedTuple):
    """`lines` are yet to be read against a position; `listed` are not. A saved game also has its `start`."""

    lines: Sequence[Line] = ()
    stated: tuple[Statement, ...] = ()
    listed: Sequence[Move] = ()
    start: Position | None = None
    notes: Sequence[str] = ()

    def moves(
        self, position: Position | None, notation: str | None = None, preferred: str | None = None
    ) -> tuple[list[Move], list[str]]:
        """The moves in our notation, and notes. `preferred` chooses between notations that all replay."""
        if not (lines := self.lines):
            return list(self.listed), []
        if position is None or notation == "patience":
            return _scan_moves(lines), []
        if told := [line for line in lines if re.match(SENTENCE, line.text)]:
            return _told_moves(told, position), []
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
            return _scan_moves(lines), []
        return read_pile_moves(lines, position, fitting, preferred)


def read_script(text: str | bytes) -> Script:
    lines = numbered(plain_text(text))
    words = [word for _, line in lines for word in line.split()]
    if all(map(_PLAIN.fullmatch, words)):
        return Script(listed=words)
    below = _below_board(lines)
    titles = [] if below else _titles(lines)
    stated, lines = below or ([], lines[len(titles) :])
    titles = [line for line in titles if not re.match(_VERDICT, line.text)]
    stated += [each for line in titles for each in statements(line)]
    notes = [title_note(line) for line in titles[:6] if is_bare_title(line)]
    stated = [each for each in stated if each.name in (*RULES, "preset") or each.names_game]
    if lines and starts_json(lines[0].text):
        script = _from_json(content(lines))
        return script._replace(stated=(*stated, *script.stated), notes=notes)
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
    return Script(moves, tuple(stated), notes=notes)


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


def _titles(lines: list[Line]) -> list[Line]:
    """The lines above the moves. The last line is no title, or any mistyped move would pass for one."""
    last = max((line.number for line in content(lines)), default=0)
    return list(takewhile(lambda line: line.number != last and _is_title(line), lines))


def _from_json(lines: Sequence[Line]) -> Script:
    from solver.formats.saved import is_saved, read_record, rules_of

    record = parse_json(lines)
    if is_saved(record):
        found = read_record(record, lines[0])
        return Script((), found.stated, found.played, found.position)
    if not isinstance(record, dict):
        return Script(listed=_listed_moves(record, lines) if isinstance(record, list) else ())
    match record:
        case {"deals": [dict(only)]}:
            record |= only
    if not isinstance(items := record.get("moves"), list):
        solve = Command("solve", Option("json"))
        raise InputError('the JSON has no list of "moves"; expected what ', solve, " prints")
    return Script((), rules_of(record, lines[0]), _listed_moves(items, lines))


def _resembles_moves(text: str) -> bool:
    """Whether the text has a move in it, even a mistyped one."""
    from difflib import get_close_matches

    move = rf"(?<![\w-])(?:\w{{1,3}}[->→]\w\b|(?:{CARD}){_ARROW}\w)|^\W*+(?:{CARD})\W*+\w?$"
    words = re.findall(r"[^\W\d_]{2,}", text.lower())[:8]
    near = [bool(get_close_matches(word, ("draw", "recycle", "gather"), 1, 0.7)) for word in words]
    if re.search(rf"{move}|(?i:gather\W?[0-9]|(?:draw|recycle){{2}})", text) or 2 * sum(near) > len(near):
        return True
    return any(each.fits(Line(1, text.split()[0])) for each in PEER_NOTATIONS)


def _is_title(line: Line) -> bool:
    """Whether a line above the moves is a title or rules. "draw 3" might be three draws, so it is neither."""
    text = line.text.partition("#")[0]
    if not text.strip(PADDING) or re.match(TITLE, text):
        return True
    has_word = re.search(r"[^\W\d]{3}|[0-9]{4}|[\x80-\xff]", text)
    if not has_word or starts_json(text) or re.match(r"\s*[0-9-]+[.)] ", text):
        return False
    try:
        _scan_moves([Line(line.number, text)])
    except InputError:
        if is_exact(line):
            return not re.fullmatch(r"(?i)\W*(?:draw|recycle) +(?:[0-9]+|one|two|three)\W*", text)
        return not _resembles_moves(text)
    return False


def _scan_moves(lines: Sequence[Line]) -> list[Move]:
    moves: list[Move] = []
    label: int | None = None
    unanswered: InputError | None = None
    token = re.compile(_TOKEN)
    for line in map(without_brackets, lines):
        index = word = 0
        while index < len(line.text):
            found = token.match(line.text, index)
            if found is None:
                raise line.expected(word if index - word < 12 else index, _A_MOVE)
            if found["number"]:
                # Only a number that continues the count is a label: "draw 3" must not pass for one draw.
                number = int(found["number"])
                if (label is None and moves) or (index > word and not found["mark"]):
                    raise line.expected(word, _A_MOVE)
                if unanswered:
                    raise unanswered
                if label is not None and number not in (label + 1, len(moves) + 1):
                    raise line.fault(index, f"found the number {number}, expected move number {label + 1}")
                label, unanswered = number, line.fault(index, f"found no move after the number {number}")
            elif not found["gap"]:
                moves.append(_spelled(found))
                unanswered = None
            index = found.end()
            if found["gap"] or found["number"]:
                word = index
    if unanswered:
        raise unanswered
    return moves


def _spelled(found: re.Match[str]) -> Move:
    if found["card"]:
        return f"{card_named(found['card'])}-{found['to'][0].lower()}"
    return found["word"].lower() if found["word"] else f"gather-{found['order']}"


def _listed_moves(items: Sequence[object], lines: Sequence[Line]) -> list[Move]:
    """The moves of a JSON list that was read from these lines."""
    moves = []
    for number, item in enumerate(items, 1):
        try:
            (move,) = _scan_moves([Line(1, plain_text(cast(str, item)))])
        except ValueError:
            cause = f"found {described(item)} as move {number}, expected {_A_MOVE}"
            raise fault_at(lines, item, cause) from None
        moves.append(move)
    return moves


def _told_moves(lines: Sequence[Line], position: Position) -> list[Move]:
    """Each numbered sentence is the legal move that we would put in those words."""
    moves: list[Move] = []
    for line in lines:
        first, last, text = cast(re.Match[str], re.match(SENTENCE, line.text)).groups()
        if int(first) != len(moves) + 1:
            raise line.fault(0, f"found the number {int(first)}, expected move number {len(moves) + 1}")
        times = min(int(last or first) - len(moves), len(DECK))
        text = re.sub(r"(?<!\w)(?:10|\w)[♣♦♥♠]", lambda card: card_named(card[0]), text)
        move = next((move for move in position.legal_moves() if _says(position, [move] * times, text)), None)
        if move is None:
            raise line.fault(0, "no legal move fits these words; are the deal and the rules the same?")
        position = position.play(*[move] * times)
        moves += [move] * times
    return moves


def _says(position: Position, moves: list[Move], text: str) -> bool:
    try:
        return [sentence.text for sentence in sentences(position, moves)] == [text]
    except IllegalMoveError:
        return False
