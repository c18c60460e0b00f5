"""Many deals from many files, one at a time and in constant memory."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain, islice

from solver.errors import InputError, Message
from solver.formats.jsontext import whole_values
from solver.formats.orders import format_named
from solver.formats.reading import read_cut
from solver.formats.sources import Feed, arriving, chunks, is_quiet, is_source, name_of, refuse_path
from solver.formats.stated import Entry
from solver.formats.text import Line, plain_text
from solver.games import Position, RuleFlags

__all__ = ["Entry", "iter_deals", "read_entry"]


def read_entry(
    entry: Entry, *, format: str | None = None, game: str | None = None, rules: RuleFlags | None = None
) -> Position:
    """The checked position. Errors count lines as the entry's file does."""
    return read_cut(entry, format, game, rules).latest(rules)


def iter_deals(
    arguments: Iterable[str],
    *,
    format: str | None = None,
    game: str | None = None,
    rules: RuleFlags | None = None,
    note: Callable[[str], None] = lambda _: None,
) -> Iterator[Entry]:
    """The deals in these files (or `-`, or texts), in order. `note` is told once of each thing assumed.

    A deal with no ID is named by its line number; among many files, by `path` or `path:line`.
    A missing file is an InputError before any deal; an empty or unreadable one is an entry with an error.
    """
    arguments = list(arguments)
    format = format_named(format)
    if arguments.count("-") > 1:
        raise InputError("only one argument may be - (standard input)")
    for argument in arguments:
        refuse_path(argument)
    once = lru_cache(1000)(note)

    def tell_notes(entry: Entry) -> None:
        for message in read_cut(entry, format, game, rules).settled(rules)[2]:
            once(message)

    entries = (_entries(each, number, len(arguments) > 1, once) for number, each in enumerate(arguments, 1))
    return _noted(chain.from_iterable(entries), tell_notes)


def _entries(argument: str, number: int, many: bool, note: Callable[[str], None]) -> Iterator[Entry]:
    from solver.formats.splitting import Splitter

    name = name_of(argument) if is_source(argument) else str(number)
    try:
        source = chunks(argument) if is_source(argument) else [plain_text(argument).encode(errors="replace")]
        feed = Feed(whole_values(arriving(source)), partial(is_quiet, argument))
        entries = Splitter(feed, (lambda text: note(Message(name, ": ", text))) if many else note).entries()
        if not (head := list(islice(entries, 1 + (many and argument != "-")))):
            raise InputError("the input is empty: expected a deal")
        alone, line, on_line = len(head) == 1 and argument != "-", 0, 0
        for entry in chain(head, entries):
            line, on_line = entry.lines[0].number, on_line + 1 if entry.lines[0].number == line else 1
            place = str(line) if on_line == 1 else f"{line}.{on_line}"
            place = place if not many else name if alone else f"{name}:{place}"
            yield entry if entry.id else Entry(place, *entry[1:])
    except InputError as error:
        yield Entry(name, [Line(1, "")], (), error.within(name).message)


def _noted(entries: Iterator[Entry], tell_notes: Callable[[Entry], None]) -> Iterator[Entry]:
    """Read the first good deal of each shape here as well as in a worker, for the sake of its notes."""
    from solver.formats.shapes import shape_of

    seen: set[tuple[str, bool]] = set()
    for entry in entries:
        first = entry.lines[0].text
        shape = shape_of(entry.lines[:2])
        # A Cats deck has no notes, and must not hide those of a Klondike deck.
        if (kind := (shape, shape == "deck" and "A" in first.upper())) not in seen:
            with suppress(InputError):
                tell_notes(entry)
                seen.add(kind)
        yield entry
