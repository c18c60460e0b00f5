import errno
import os

import pytest

from solver.errors import InputError
from solver.files import PAGE, PICTURES, Kind, Output, write_file


def test_replaces_a_file_through_its_link_and_keeps_its_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_file(link, "7♥")
    assert real.read_bytes() == "7♥".encode()
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="game: No space left"):
        write_file(path, "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_chunks_are_written_in_turn_and_only_if_they_all_come(tmp_path):
    def interrupted():
        yield b"new"
        raise KeyboardInterrupt

    path = tmp_path / "table.csv"
    write_file(path, iter([b"a,", b"b"]))
    with pytest.raises(KeyboardInterrupt):
        write_file(path, interrupted())
    assert path.read_text() == "a,b"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(("name", "cause"), [("missing/page", "No such file"), (".", "Is a directory")])
def test_a_bad_path_is_named(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        write_file(tmp_path / name, b"")


TABLE = Kind("a table of results", rb"seed,")


@pytest.mark.parametrize("old", [b"", b"seed,verdict\n"])
def test_an_output_replaces_its_own_kind(tmp_path, old):
    (path := tmp_path / "out").write_bytes(old)
    Output(str(path), "csv", TABLE).write("seed,new")
    assert path.read_text() == "seed,new"


@pytest.mark.parametrize("old", [b"SQLite format 3\0", b'{"format": "patience-game"}', b"id,deck\n"])
@pytest.mark.parametrize("kind", [TABLE, *PICTURES.values()])
def test_an_output_spares_any_other_kind_even_if_it_comes_later(tmp_path, kind, old):
    path = tmp_path / "out"
    output = Output(str(path), "csv", kind)
    path.write_bytes(old)
    with pytest.raises(InputError, match=f"is not {kind.name}") as caught:
        Output(str(path), "csv", kind)
    with pytest.raises(InputError, match="would replace"):
        output.write("new")
    assert caught.value.options == ("csv",)
    assert path.read_bytes() == old


def test_an_output_spares_the_commands_other_files(tmp_path):
    path, link = tmp_path / "out", tmp_path / "link"
    link.symlink_to(path)
    for _ in ("before it exists", "after"):
        with pytest.raises(InputError, match="also uses"):
            Output(str(link), "csv", TABLE, [None, "AH 2C", str(path)])
        path.write_text("seed,")


PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
    "0000000a49444154789c636000000002000148afa4710000000049454e44ae426082"
)
SEALED = [
    (PAGE, b"<!DOCTYPE html><p>7H</p>\n"),
    (PICTURES[".svg"], b'<svg xmlns="http://www.w3.org/2000/svg"/>\n'),
    (PICTURES[".png"], PNG),
    (PICTURES[".pdf"], b"%PDF-1.4\ntrailer\n<< >>\nstartxref\n9\n%%EOF\n"),
]


@pytest.mark.parametrize(("kind", "content"), SEALED, ids=["html", "svg", "png", "pdf"])
def test_a_common_kind_of_file_is_replaced_only_as_we_wrote_it(tmp_path, kind, content):
    path = tmp_path / "out"
    for _ in ("new", "over our own"):
        Output(str(path), "graph", kind).write(content)
    ours = path.read_bytes()
    for other in (content, ours[:9] + b"x" + ours[9:], ours + b"my notes"):
        path.write_bytes(other)
        with pytest.raises(InputError, match="as patience wrote it"):
            Output(str(path), "graph", kind)


def test_a_sealed_png_is_still_a_picture(tmp_path):
    image = pytest.importorskip("PIL.Image")
    Output(str(tmp_path / "out"), "graph", PICTURES[".png"]).write(PNG)
    with image.open(tmp_path / "out") as picture:
        picture.verify()
    with image.open(tmp_path / "out") as picture:
        assert picture.text["Comment"].startswith("written by patience")
