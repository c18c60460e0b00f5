"""The one rule for every line, comment, remark and cell that is no part of a deal.

Such a text is one of three things:

- An exact statement from a closed list, such as "draw: 1" or "3 passes, no worry back". It is obeyed.
- A text with a word about rules, moves or card order, such as "Turn 5". Nothing here tries to understand
  it. It raises a doubt, for which the deal is refused.
- A title, which changes nothing.

docs/reference/formats.md has both lists.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from solver.errors import InputError, Message
from solver.formats.orders import FORMATS
from solver.formats.text import Line, quoted
from solver.formats.tokens import CARD
from solver.games import GAMES, RULES
from solver.games.cards import listed

PRESETS = {name: (game, preset) for game in GAMES.values() for name, preset in game.presets.items()}
TITLE = r"(?i)\W*title\s*:"
"""Starts a text that is a title, whatever else it says."""
UNREAD = "unread"
"""The value of a rule that a text only has a word about."""
LAYOUT = "layout"
"""The topic of words such as "column", which cast doubt only on a bare list of cards."""

_NAMES = {name: name.replace("_", " ") for name in (*RULES, "passes", "format")}
_NAMES |= {"draw": "draw(?: ?count)?", "preset": "preset|rules"}
"""What may stand before the colon of a statement, or head a column of them."""
_PHRASES = [
    ("redeals", r"(\d+|no|unlimited) redeals?"),
    ("passes", r"(\d+|unlimited) pass(?:es)?"),
    ("worry_back", r"(no) worry back"),
    ("worry_back", r"worry back (allowed)"),
    ("spaces", r"(any) card on a space"),
    ("runs", r"(whole runs or top) cards only"),
    ("runs", r"(whole) runs only"),
    ("gather", r"piles redealt (\w+ card first)"),
    ("preset", r"(?:preset )?(vegas)"),
]
"""The exact statements other than a name and a value. Each pattern's group is the value."""
_WORDS = {
    "draw": r"draw(?:s|n|ing|count)?|drew|turn(?:s|ed|ing)?|flip\w*|singl(?:e(?! pass)|es|y)|triple\w*"
    r"|[1-7] cards?|cards? (?:per|[1-7])|(?:by|in) (?:ones|twos|threes|[1-7] s)|(?<=klondike )(?:x )?[1-7]"
    r"|at a time|1 by 1|dc|dealt(?: \w+){0,3} [1-7]|deal (?:one|three)",
    "redeals": r"re ?(?:deal|cycl|shuffl|stock|wind)\w*|resets?|pass(?:es)?|once|twice|thrice|thr(?:ough|u)"
    r"|(?:un)?limited|no limit|rounds|cycles?|loop\w*|laps?|[1-7] (?:deals?|round|times?|goes|chances)"
    r"|deals [1-7]|(?:deal|round) [1-7] of|time a?round",
    "worry_back": r"worry\w*|\w*foundations?|(?:tak|com|mov|bring|play|put)\w*(?: \w+){0,2} ?backs?"
    r"|stays? (?:home|up)",
    "spaces": r"spaces?|gaps?|vacan\w+|empty (?:column|pile|slot|tableau|any)s?|any ?(?:card|thing)|kings"
    r"|king only|only a king",
    "runs": r"runs|partial|(?:whole|full|entire|of a|split\w*) (?:run|stack|pile|sequence|column)s?",
    "gather": r"gather\w*",
    "preset": r"presets?|rules?|variants?|vegas|casino|kpat\w*|aisle ?riot|pysol\w*",
    "game": r"spider|free ?cell|yukon|canfield|westcliff|easthaven|whitehead",
    "moves": r"mov(?:e|es|ed)|steps|solution|(?:played|put)(?: the)? (?:aces?|[ajqkt][cdhs]|\d+ [cdhs])",
    "format": r"format|revers\w*|backwards?|upside|(?:top|bottom|last|deepest|exposed) first|right to left"
    r"|cards?(?: \w+){0,4} (?:first|last)|first(?: \w+){0,2} (?:top|bottom|last)"
    r"|(?:top|bottom) (?:to|down|up)",
    LAYOUT: r"col(?:umn)?s?|column ?wise|piles?|tableau|stock|talon|rows|order\w*|suits|ksolve"
    r"|minimal ?klondike|left handed|mirror\w*",
}
_MUTE = r"\s,;:=.()#*_{}|/\"'`-"
"""The punctuation that changes no statement. Any other sign, as in "[ ] Vegas" or "3+ passes", may."""
_KEYED = rf"[{_MUTE}]*([A-Za-z][A-Za-z _]{{0,12}}) ?[:=]\s*([\w.-]+)(?i: in the corner)?[\s,;\"']*"
_IDLE = r"(?:game|seed) \d+|klondike|solitaire|cats(?: in the corner)?|rules"
"""Words that may stand beside exact statements."""
_KEYS = {"draw": "draw", "worry back": "worry_back"}
_KEYS |= dict.fromkeys(("redeals", "redeals used", "passes", "pass"), "redeals")
"""Keys that are worth a doubt when misspelled, as in "drwa: 1", with the rule that each bears on."""
_NUMBERS = {word: str(number) for number, word in enumerate("zero one two three four five six seven".split())}  # noqa: SIM905
_A_COUNT = r"(?i)\d (?:moves?|steps)\b(?!\s*[:=-])|\b(?:moves|steps)\W{1,3}\d+(?=\s*(?:$|[,;.)|]|[a-z]{3}))"
"""Such as "97 moves", which could change no verdict."""
_A_MOVE = rf"(?i)(?<![\w-])(?:(?:{CARD}) ?->? ?[1-7fw]|(?:draw|recycle),? (?:draw|recycle))(?![\w-])"
_HEADING = r"(?:^|: )((?:Klondike|Cats in the Corner), [^:;]*(?:worry-back|redealt)[^:;]*)(?:; \w+ play .*)?$"
"""The first line that our commands print. A file's name may stand before it."""
_REPORT = (
    r"#(?:.*\d = \d+ moves|Interesting game at \d+ moves|(?:Reverse-)?Pysol game$| Minimal solution in \d)"
)
"""The comments in which the deck files of Klondike-Solver and KSolve report their results."""
_Said = tuple[str, object, str]


class Statement(NamedTuple):
    """What a line says of a rule, the "game", a "preset", the "format" or "moves".

    One with a `doubt`, which says what is unclear, is checked but never obeyed. A `weak` one is for many
    deals, and gives way to a deal's own.
    """

    name: str
    value: object
    line: Line
    doubt: str = ""
    weak: bool = False
    file: str = ""

    @property
    def names_game(self) -> bool:
        return self.name == "game" and not self.doubt

    def fault(self, *message: str) -> InputError:
        error = self.line.fault(None, *message)
        return error.within(self.file) if self.file else error


def statements(line: Line) -> list[Statement]:
    """What a line says, and the remark at its end. In "Game #17", the sign starts no remark."""
    # IDs differ mostly in their numbers, so without those the answer is in the cache.
    if not _said(re.sub(r"\d\d+", "99", line.text)) or re.match(_REPORT, line.text):
        return []
    texts = re.split(r"\s#(?! ?\d)", line.text.strip(), maxsplit=1)
    return [Statement(name, value, line, doubt) for text in texts for name, value, doubt in _said(text)]


def doubted(stated: Iterable[Statement], why: str) -> tuple[Statement, ...]:
    return tuple(each._replace(doubt=each.doubt or why) for each in stated)


def is_exact(line: Line) -> bool:
    return any(not each.doubt for each in statements(line))


def names_rule(heading: str) -> bool:
    return bool(re.fullmatch("|".join(["game", *_NAMES.values()]), _words(heading)))


def _words(text: str) -> str:
    """Lower-case words and numbers, one space apart. A minus, or a sign that is not mute, is a word."""
    text = re.sub(r"(?<![^\s:=])-(?=\d)", "~", text.lower())
    text = " ".join(re.findall(rf"[^\W\d_]+|\d+|[,;](?= )|[^\w{_MUTE}]", text)).replace(";", ",").strip(", ")
    # "Turn 3" may count turns, but nobody counts them in words.
    text = re.sub(r"\bturn(?= (?:one|three)\b)", "draw", text)
    return re.sub(r"(?<!deal )\b\w+", lambda word: _NUMBERS.get(word[0], word[0]), text)


@lru_cache(256)
def _said(text: str) -> tuple[_Said, ...]:
    if re.match(TITLE, text):
        return ()
    if keyed := re.fullmatch(_KEYED, text):
        name = keyed[1].strip().lower().replace(" ", "_")
        if name in (*RULES, "preset", "format") or (name == "game" and keyed[2].isalpha()):
            return (_valued(name, keyed[2]),)
    heading = re.search(_HEADING, text[-300:])
    text = heading[1] if heading else text
    rest = _words(re.sub(_A_COUNT, " x ", text))
    said: list[_Said] = []
    for name, form in _phrases():
        said += [_valued(name, word) for word in dict.fromkeys(form.findall(rest))]
        rest = form.sub("|", rest)
    if said and not re.sub(rf"\b(?:{_IDLE})\b|[|, ]", "", rest):
        titled = [name for name, game in GAMES.items() if text.startswith(f"{game.title}, ")]
        return (*(("game", name, "") for name in titled), *said)
    among = f"{quoted(text)} has a rule among other words"
    return (*((name, value, doubt or among) for name, value, doubt in said), *_doubts(text, rest))


def _doubts(text: str, rest: str) -> Iterator[_Said]:
    """One for each topic that the text has a word about. `rest` is its words, less any statements."""
    words = {str(found.lastgroup): found[0] for found in _about().finditer(rest)}
    if (words or "-" in text) and (move := re.search(_A_MOVE, text)):
        words = {"moves": move[0]}
    for topic, word in sorted(words.items(), key=lambda pair: pair[0] == LAYOUT):
        about = {"moves": "moves", "format": "card order", LAYOUT: "card order"}.get(topic, "the rules")
        yield topic, UNREAD, Message(f"{quoted(text)} has a word about {about}, {word!r}", word=word)
    if not words and (slip := re.fullmatch(r"([a-z ]{3,13}) (?:\d{1,2}|yes|no|unlimited)", rest)):
        from difflib import get_close_matches

        for near in get_close_matches(slip[1], _KEYS, 1, 0.75):
            yield _KEYS[near], UNREAD, f"found {quoted(slip[1] + ':' * (':' in text))}, expected '{near}:'"


@cache
def _about() -> re.Pattern[str]:
    return re.compile("|".join(rf"\b(?P<{topic}>{words})\b" for topic, words in _WORDS.items()))


@cache
def _phrases() -> list[tuple[str, re.Pattern[str]]]:
    """The closed list, in the order of trial."""
    values = {name: [*map(_words, rule.words), r"\d+"] for name, (_, rule) in RULES.items()}
    values |= {"passes": [r"\d+", "unlimited"], "preset": list(PRESETS), "format": list(map(_words, FORMATS))}
    longest_first = {name: "|".join(sorted(each, key=len, reverse=True)) for name, each in values.items()}
    named = [(name, f"(?:{called}) ({longest_first[name]})") for name, called in _NAMES.items()]
    return [(name, re.compile(rf"\b{form}\b")) for name, form in (*_PHRASES, *named)]


def _valued(name: str, given: str) -> _Said:
    """A rule's name and value, or a doubt if it can have no such value."""
    word = re.sub(" card| runs", "", given.lower())
    if name == "passes":
        name, word = "redeals", str(int(word[:99]) - 1) if word.isdecimal() else word
    if name in RULES:
        rule = RULES[name][1]
        other = {"no": "0"} if rule.numbers else {"0": "no", "1": "yes", "allowed": "yes"}
        try:
            return name, rule.read(other.get(word) or _NUMBERS.get(word, word)), ""
        except KeyError:
            wanted = rule.wanted
    else:
        choices = {"game": list(GAMES), "preset": list(PRESETS), "format": list(FORMATS)}[name]
        if (word := word.replace(" ", "-")) in choices:
            return name, word, ""
        wanted = listed(choices, "or")
    return name, UNREAD, f"found {quoted(given)} after '{name.replace('_', ' ')}:', expected {wanted}"
