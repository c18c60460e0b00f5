"""Every sample of another program's output in the shared folder reads as its table says."""

import csv

from support import shared_file

from solver.api.reading import read_game
from solver.formats import numbered_deal, read_position, write_position
from solver.formats.batch import iter_deals, read_entry


def rows(name):
    return list(csv.DictReader(shared_file(f"formats/peers/{name}").read_text().splitlines(), delimiter="\t"))


def test_samples():
    for row in rows("expected.tsv"):
        path, rules = shared_file(f"formats/peers/{row['file']}"), {"draw": int(row["draw"])}
        format = row["flags"].removeprefix("--format ") or None
        deal, _, moves = row["expected"].partition(" => ")
        if moves:
            assert read_game(deal, rules=rules, moves=path.read_bytes()).moves == tuple(moves.split()), path
            continue
        expected = read_position(deal.replace(" / ", "\n"), rules=rules)
        assert read_position(path.read_bytes(), format=format, rules=rules) == expected, path
        (entry,) = iter_deals([str(path)], format=format)
        assert read_entry(entry, format=format, rules=rules) == expected, path


def test_numberings():
    for row in rows("numbered-deals.tsv"):
        assert write_position(numbered_deal(int(row["number"]), row["source"]), "deck") == row["deck"]
