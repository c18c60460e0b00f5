"""Many deals from files."""

from solver.formats.batch.feed import Entry
from solver.formats.batch.stream import iter_deals, read_entry

__all__ = ["Entry", "iter_deals", "read_entry"]
