import pytest

from solver.errors import InputError
from solver.formats.batch import iter_deals, read_entry


@pytest.fixture
def batch(tmp_path):
    """The ID of each deal in a file with its position or error. The notes are kept in `batch.notes`."""

    def read(text, **rules):
        (tmp_path / "deals").write_text(text, encoding="utf-8")
        read.notes, found = [], []
        for entry in iter_deals([str(tmp_path / "deals")], rules=rules, note=read.notes.append):
            try:
                found.append((entry.id, read_entry(entry, rules=rules)))
            except InputError as error:
                found.append((entry.id, str(error)))
        return found

    return read
