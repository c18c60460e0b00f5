"""Deals saved from a spreadsheet: a row of column names, then one deal to a row."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from solver.formats.phrases import Statement, doubted, is_exact, names_rule, statements
from solver.formats.shapes import holds_deal, is_prose
from solver.formats.sources import Feed
from solver.formats.stated import Entry, bad_entry
from solver.formats.text import Line, numbered, quoted, starts_comment
from solver.games.cards import listed

_DECK_NAMES = ("deck", "deck line", "cards", "digits", "deal")
_MOST_ROW_LINES = 64


def _cells(texts: Iterable[str], separator: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader(texts, delimiter=separator, skipinitialspace=True))]
    except csv.Error:
        return []


class Table(NamedTuple):
    """`deck` and `id` are the indexes of those columns."""

    separator: str
    headings: list[str]
    deck: int
    id: int | None

    @classmethod
    def headed(cls, line: Line, peek: Callable[[], Line | None], note: Callable[[str], None]) -> Self | None:
        """The table whose columns this line names, if it does. `peek` gives the line after it."""
        separator = next((each for each in "\t;," if each in line.text), None)
        if not (separator and len(line.text) < 4000 and re.search("(?i)deck|cards|digits|deal", line.text)):
            return None
        headings = _cells([line.text], separator)
        names = [re.sub("[ _-]+", " ", re.sub(r"^# *(?=\w)", "", cell).lower()) for cell in headings]
        named = [names.index(name) for name in _DECK_NAMES if name in names]
        if not named or sum(map(bool, names)) < 2 or not is_prose(Line(0, line.text.lstrip("#"))):
            return None
        first = _cells([(peek() or line).text], separator)
        dealt = [at for at in named if len(first) == len(names) and holds_deal(first[at])]
        if starts_comment(line.text) and not dealt:
            return None
        deck = (dealt or named)[0]
        others = [at for at, name in enumerate(names) if name and at != deck and not names_rule(name)]
        id = names.index("id") if "id" in names else next(iter(others), None)
        unused = [quoted(headings[at]) for at in others if at != id]
        nameless = [at for at, name in enumerate(names[: len(first)]) if first[at] and not name]
        unused += [f"number {at + 1}" for at in nameless if at != deck]
        if unused:
            note(f"line {line.number}: these columns are not used: {listed(unused)}.")
        if id is not None and names[id] not in ("id", "name", "title", "#"):
            note(f"line {line.number}: the column {quoted(headings[id])} is used only as each deal's ID.")
        return cls(separator, headings, deck, id)

    def row(self, feed: Feed, first: Line) -> Entry | None:
        """The row that starts here, or None for a bare deal where the only other column is the ID."""
        lines: list[Line | None] = [first]
        cells = _cells(self._texts(feed, first, lines), self.separator)
        if lines[-1] is None or len(cells) <= max(self.deck, 1) or any(cells[len(self.headings) :]):
            feed.put_back(*lines[1:])
            if lines[-1] and len(self.headings) == 2 and self.id is not None:
                return None
            wanted = f"{len(self.headings)} cells, as in the row of column names"
            return bad_entry(first.number, f"expected {wanted if lines[-1] else 'a closing quote'}")
        cells += [""] * (len(self.headings) - len(cells))
        name, deck = "" if self.id is None else cells[self.id], cells[self.deck]
        if not deck:
            return bad_entry(first.number, "found an empty cell, expected a deal", name)
        start = deck.partition("\n")[0]
        number, text = next((line for line in lines if line and start in line.text), first)
        stated = (each for at, cell in enumerate(cells) for each in self._said(at, cell, number))
        return Entry(name, numbered(" " * text.find(start) + deck, number) or [first], tuple(stated))

    def _said(self, index: int, cell: str, number: int) -> Sequence[Statement]:
        """A cell is judged as the line "heading: cell" would be."""
        heading = self.headings[index].lstrip("# ")
        if not cell or index == self.deck:  # A rule may have been typed beside the names of the columns.
            said = statements(alone) if is_exact(alone := Line(number, heading)) else ()
            return doubted(said, f"the heading {quoted(heading)} may be a rule")
        # Some programs write every number of a column as 1.0 if any cell of it is empty.
        line = Line(number, f"{heading}: " + re.sub(r"(?<=\d)[.,]0{1,2}$", "", " ".join(cell.split())))
        if heading.lower() == "game" and not is_exact(line):  # It names or numbers the deal.
            line = Line(number, f"{heading} {cell}")
        return statements(line)

    def _texts(self, feed: Feed, first: Line, taken: list[Line | None]) -> Iterator[str]:
        """A quoted cell may hold line breaks, but not a whole row. None marks a quote that stays open."""
        yield first.text + "\n"
        while len(taken) < _MOST_ROW_LINES and (line := feed.take()):
            taken.append(line)
            deck = _cells([line.text], self.separator)[self.deck : self.deck + 1]
            if line.text.count('"') % 2 == 0 and holds_deal("".join(deck)):
                break
            yield line.text + "\n"
        taken.append(None)
