"""Every writer round-trips, and no input gives anything but a valid position or an InputError."""

import io
import sys
from contextlib import suppress
from dataclasses import replace
from random import Random
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st
from samples import CARDS, CATS, DEAL, EVIDENT, MIDGAME, played
from support import CATS_RULES, KLONDIKE_RULES

from solver.errors import InputError
from solver.formats import read_moves, read_position, write_position
from solver.formats.batch import iter_deals, read_entry
from solver.games import Cats, Klondike

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
seeds = st.integers(0, 10**9)
deals = st.builds(Klondike.from_seed, seeds, st.sampled_from(KLONDIKE_RULES)) | st.builds(
    Cats.from_seed, seeds, st.sampled_from(CATS_RULES)
)
positions = deals | st.builds(played, deals, seeds, st.integers(1, 90))

TEXTS = [
    *(write_position(DEAL, format) for format in EVIDENT),
    *(write_position(MIDGAME, format) for format in ("position", "solvitaire", "lonelybot", "pysol")),
    write_position(played(CATS, 1, 30)),
    write_position(CATS, "deck"),
    "Game: 12",
    f"id,draw,deck\nx,1,{' '.join(CARDS)}",
    "1. 7H-3\n2. draw\n3. gather-3142",
    '{"moves": ["draw", "AH-f"]}',
    "@@ KD",
]
PIECES = [*'\n\t ,;:#()<>[]{}"\\-0179ATh♠é²ſ\0\ufeff', "??", "null", "==>", "game:", "draw: 1\n", "\\ud800"]
edits = st.tuples(
    st.integers(0, 600), st.sampled_from([0, 0, 1, 1, 3, 40, 600]), st.sampled_from(["", *PIECES])
)


def edited(text, changes, encoding):
    for place, cut, new in changes:
        place %= len(text) + 1
        text = text[:place] + new + text[place + cut :]
    return text.encode(encoding)


mutants = st.builds(
    edited,
    st.sampled_from(TEXTS),
    st.lists(edits, min_size=1, max_size=4),
    st.sampled_from(["utf-8", "utf-16"]),
) | st.binary(max_size=40)


@seeded
@given(positions)
def test_every_writer_round_trips(position):
    assert read_position(write_position(position)) == position
    for format in set(EVIDENT) - {"position"}:
        try:
            text = write_position(position, format)
        except InputError:
            is_limited = isinstance(position, Klondike) and position.rules.redeals and position.redeals_used
            assert format in ("deck", "digits") or isinstance(position, Cats) or is_limited
            continue
        expected = replace(position, redeals_used=0) if isinstance(position, Klondike) else position
        assert replace(read_position(text), rules=position.rules) == expected


def test_mutated_input_is_valid_or_refused():
    valid = []

    @settings(seeded, max_examples=300)
    @given(mutants)
    def check(data):
        with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))):
            readings = [lambda entry=entry: read_entry(entry) for entry in iter_deals(["-"])]
        for read in [lambda: read_position(data), *readings]:
            try:
                valid.append(position := read())
            except InputError:
                continue
            position.check()
            assert read_position(write_position(position)) == position
        with suppress(InputError):
            moves = read_moves(data, DEAL)
            assert read_moves(" ".join(moves)) == moves

    check()
    assert len(valid) > 10


def test_one_slip_never_gives_other_cards():
    rng, read = Random(1), 0
    for _ in range(300):
        text = edited(
            rng.choice(TEXTS[: len(EVIDENT)]), [(rng.randrange(600), 1, rng.choice(["", *PIECES]))], "utf-8"
        )
        with suppress(InputError):
            position = read_position(text)
            assert (position.columns, position.stock) == (DEAL.columns, DEAL.stock), text
            read += 1
    assert 10 < read < 150  # A slip in a gap is harmless, and one in a card is refused.
