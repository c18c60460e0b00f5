"""Tells the formats apart, and a deal from what stands around it, by the shape of whole lines."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from solver.formats import printed
from solver.formats.peers import digits, pysol
from solver.formats.peers.programs import BOARDS, NUMBERED, PEER_NOTATIONS, VERDICTS
from solver.formats.phrases import TITLE, UNREAD, Statement, is_exact, statements
from solver.formats.piles import POSITION, label_of
from solver.formats.text import PADDING, Line, quoted, starts_comment
from solver.formats.tokens import CARD, has_run, only_cards
from solver.games.cards import DECK
from solver.games.cats import CATS_DECK
from solver.games.klondike import COLUMNS

_GAP = f"[{PADDING}]*+"
_SIGNS = {"printed": printed.SIGN, "pysol": pysol.SIGN, "picture": digits.SIGN}
_SIGNS |= {name: board.sign for name, board in BOARDS.items()}
_LABELS = {label for board in BOARDS.values() for label in board.labels}
DECK_LINE = re.compile(r" *+[2-9ATJQK][CDHS] [2-9ATJQKCDHS ]{139,151}[CDHS]")
"""Tells at a glance what can only be meant as a deck line."""
MOVES_LABEL = r"\W*(?i:moves|steps|solution)\s*:"
_XML = r"\s*<(?:\?xml|!DOCTYPE|kpat-game|dealer)"


def numbered_line(text: str) -> tuple[str, str] | None:
    """The numbering and the digits of an entry such as "Game: 37547"."""
    for name, label in NUMBERED.items():
        if found := re.fullmatch(rf"(?i){_GAP}{label}{_GAP}(-?[0-9]+){_GAP}(?:#.*)?", text):
            return name, found[1]
    return None


def _starts_digits(text: str) -> bool:
    """Whether the line starts as a digit string does, even one that a spreadsheet has rounded."""
    shape = rf"={{0,1}}{_GAP}(?:[0-9]{{24}}|(?:[0-9]{{2,3}}[{PADDING}]++){{12}}|[0-9][.,][0-9]+[Ee]\+?15[45])"
    return bool(re.match(shape, text))


def starts_json(text: str) -> bool:
    return bool(re.match(r"\s*+(?:\{\s*+(?:[\"'}]|$)|\[\s*+[\[{])", text))


def shape_of(lines: Sequence[Line]) -> str:
    """What these lines are meant to be. "deck" if they are nothing else."""
    first = lines[0].text
    if len(lines) == 1 and DECK_LINE.fullmatch(first):
        return "deck"
    if starts_json(first):
        return "json"
    if re.match(_XML, first):
        return "kpatience"
    if labelled := [line for line in lines if ":" in line.text]:
        for name, sign in _SIGNS.items():
            if any(re.match(sign, line.text) for line in labelled):
                return name
        if any(map(_is_pile, labelled)):
            return "position"
    if numbered_line(first):
        return "numbered"
    return "digits" if _starts_digits(" ".join(line.text for line in lines[:12]) + " ") else "deck"


def _is_pile(line: Line) -> bool:
    """Whether the line has the label of a pile or a count. "10:30 train" has not."""
    label = label_of(line)
    if label in POSITION.labels:
        return not re.match(r"\s*[0-9]:[0-9]{2}\b(?! ?[♣♦♥♠])", line.text)
    cards = line.text.partition(":")[2].partition("#")[0]
    return label in _LABELS and bool(re.fullmatch(rf"(?:{CARD}|\W)*+", cards))


def holds_deal(text: str) -> bool:
    """Whether there is a whole deal, or most of one, anywhere in the line."""
    card = rf"(?:{CARD}|\?\?)"
    deal = rf'(?:{card}[{PADDING}]{{0,4}}+){{40}}|[0-9]{{100}}|[0-9]E\+?15[45]|"tableau piles|"foundations"'
    return bool(DECK_LINE.search(text, 0, 400) or re.search(deal, text[:4000]))


def is_comment(line: Line) -> bool:
    """A line that starts with "#", unless it holds a deal or is a row such as `#1<tab>Game: 7`."""
    if not starts_comment(line.text) or holds_deal(line.text):
        return False
    name, rest = split_id(line.text)
    return not (name and " " not in name and (only_cards(rest) or has_run(rest) or numbered_line(rest)))


@lru_cache(64)
def is_prose(line: Line) -> bool:
    """Whether a line has no part of a deal: it is a title, a comment or rules."""
    text = line.text
    if DECK_LINE.fullmatch(text):
        return False
    if is_comment(line) or (re.match(TITLE, text) and not holds_deal(text)):
        return True
    if "\n" in text or _is_pile(line) or has_run(text) or only_cards(text.partition("#")[0].strip("[] ")):
        return False
    return shape_of([line]) in ("deck", "numbered") and not re.match(r"\W*[01][0-9][1-4]\W*(?:#|$)", text)


def _size(lines: Sequence[Line]) -> float:
    """About how many cards the lines have, as names or as digits."""
    text = " ".join(line.text.partition("#")[0] for line in lines)
    return len(re.findall(rf"{CARD}|\?\??", text)) or len(re.findall("[0-9]", text)) / 3


def continues(lines: Sequence[Line], shape: str, line: Line, is_whole: Callable[[], bool]) -> bool:
    """Whether a line is more of the deal that has these lines so far. If it has no word, it may be a slip."""
    text, apart = line.text.partition("#")[0], line.number > lines[-1].number + 1
    worded = is_prose(line) and re.search(r"[^\W\d]{3}|^[-=_*~ ]{3,}$", text)
    label = label_of(line) or ""
    has_cards = re.search(rf"(?<![a-z])(?:{CARD})(?![a-z])", text.rpartition(":")[2])
    may_open = (has_cards or label.startswith("foundation")) and (apart or shape == "printed")
    match shape:
        case _ if starts_comment(line.text) or shape == "numbered":
            return False
        case "kpatience":
            return not (re.search("</(kpat-game|dealer)>", lines[-1].text) or holds_deal(text))
        case "printed" | "picture":
            part = re.match(printed.PART if shape == "printed" else digits.PART, text)
            return bool(part) and text[:12] != lines[0].text[:12] and not (may_open and is_whole())
        case _ if re.match(pysol.SIGN, text):
            return shape == "pysol" and not lines[1:] and label != label_of(lines[0])
        case "pysol":
            columns = [each for each in lines if not re.match(pysol.SIGN, each.text)]
            return len(columns) < COLUMNS and not (worded or label or _size([line]) > 20)
        case "deck" | "digits":
            size, more = _size(lines), max(_size([line]), 1)
            # A deck that is short must not borrow from the next one.
            ended = size > 43 and apart and lines[1:] and lines[-1].number == lines[-2].number + 1
            is_cats = size == len(CATS_DECK) and is_whole() and not re.match(r"(?i)\W*a", text)
            fits = more < 40 and size + more < len(DECK) + 0.1
            return fits and not (worded or ended or is_cats or ":" in text)
    if not _is_pile(line):
        return not (worded or _size([line]) > 24 or numbered_line(text) or is_whole())
    # A position may leave out empty piles, so the next one need not start with a label that it has had.
    is_next = may_open or (shape == "position" and label not in POSITION.labels)
    return label not in map(label_of, lines) and not (is_next and is_whole())


def remark_of(line: Line, shape: str) -> tuple[Line, Line]:
    """A deal's line, and its remark: from a "#" or, in Klondike-Solver's files, after a digit string."""
    number, text = line
    whole = re.match(r"(?:\W*+[0-9]){156}(?![0-9])", text) if shape == "digits" else None
    sign = re.search({"json": r'(?<=})\s*+#[^"]*+$', "kpatience": r"(?<=>)\s*+#"}.get(shape, "#"), text)
    end = sign.start() if sign else len(text)
    if whole and not has_run(text[whole.end() : end]):
        end = whole.end()
    kept = text[:end] if shape in ("json", "sigoden") else text[:end].rstrip(PADDING)
    return Line(number, kept), Line(number, text[end:])


def said_below(line: Line) -> list[Statement]:
    """What an aside says that follows a deal. There, another solver's moves need no word to be moves."""
    text = line.text.strip(f"#{PADDING}")
    if re.search("[@ ]", text) and _are_peer_moves(text):
        return [Statement("moves", UNREAD, line, f"{quoted(text)} looks like moves")]
    return statements(line) if text else []


def _are_peer_moves(text: str) -> bool:
    return any(each.fits(Line(0, text)) for each in PEER_NOTATIONS)


class Printout:
    """Follows what a solver prints below its board: a verdict in its own words, and then its moves.

    Such lines say nothing of the position or its rules. Below another format's board they are not excused.
    """

    def __init__(self, shape: str = "", above: Sequence[Statement] = ()) -> None:
        self._ours = shape == "printed"
        self._verdicts = printed.ANSWER if self._ours else VERDICTS.get(shape)
        # MinimalKlondike prints its moves first. Our first line shows whether an answer follows.
        answers = self._ours and any(" play (" in each.line.text for each in above)
        self._begun = answers or shape == "picture"

    def has(self, line: Line) -> bool:
        if not self._verdicts:
            return False
        label = re.match(MOVES_LABEL, line.text)
        if verdict := re.match(rf"\W*?(?:{self._verdicts})", line.text.rstrip()):
            added = [] if self._ours else statements(line.blanked(verdict.end()))
            self._begun |= (theirs := all(each.name == "moves" for each in added))
            return theirs
        if not self._ours:
            moves = line.text[label.end() if label else 0 :]
            return self._begun and not re.match(digits.PART, line.text) and _are_peer_moves(moves)
        is_deal = holds_deal(line.text) or re.match(printed.PART, line.text) or _is_pile(line)
        return self._begun and not (label or is_deal or starts_json(line.text) or is_exact(line))


def split_id(text: str) -> tuple[str, str]:
    """Any name, and the rest, of an `ID<tab>DEAL` line, also as CSV. The name is blanked out of the rest."""
    found = re.match(
        r'\t*+(?:"((?:[^"]|"")*+)"[\t,;]|([^\t]*+)\t|([^,;]*+)[,;]'
        r"|(#(?:[^:]{0,40}+:|\S{0,20}+ (?<![CDHS] ))?))",
        text.rstrip(PADDING),
    )
    if not found:
        return "", text
    name = (found[2] or found[3] or found[4] or (found[1] or "").replace('""', '"')).strip()
    rest = text[found.end() :]
    is_deal = name.startswith(("[", "{", "<")) or _starts_digits(name) or (len(name) > 40 and has_run(name))
    if is_deal or (only_cards(name) and (len(name) > 4 or found[0][-1] in rest.strip(PADDING))):
        return "", text  # The separator is one within the deal.
    # A pile's label, or the first cards of a short line, may look like an ID.
    is_part = has_run(name) or only_cards(name) or shape_of([Line(0, text)]) != "deck"
    is_label = ":" in name and name[0] != "#" and ("\t" not in text or name[-1] == ":")
    if not name or (is_part and (is_label or not holds_deal(rest))):
        return "", text
    return name, " " * found.end() + rest
