"""Each pruning rule is needed as it stands: breaking it loses a win. tests/known/breaks.py shows that."""

import pytest
from known.breaks import NATIVE, ROOT, read_breaks, span_of
from traps import MODES, TRAPS, trap_verdict

from solver.engine.decide import decide
from solver.engine.limits import Limits
from solver.engine.result import Verdict
from solver.formats import read_position

BREAKS = read_breaks()


@pytest.mark.parametrize("broken", [name for name, tables in BREAKS.items() if "tests" not in tables[0]])
def test_positions_that_a_broken_rule_loses_are_won(broken):
    assert TRAPS[broken]
    for position in map(read_position, TRAPS[broken]):
        assert Verdict.UNWINNABLE not in {trap_verdict(position, mode) for mode in MODES}, position
        assert decide(position, Limits()).verdict is Verdict.WINNABLE, position


@pytest.mark.skipif(not (ROOT / NATIVE).exists(), reason="the sources are not here")
def test_each_break_still_fits_its_source():
    for tables in BREAKS.values():
        for table in tables:
            start, end = span_of(table)
            assert start < end
