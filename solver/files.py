"""Writes a user's file whole, or not at all, and never over a file that we did not write."""

import errno
import os
import re
import stat
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from solver.errors import InputError, Option

_SEAL = b"written by patience, checksum %08x"
_LARGEST_SEALED = 64 << 20


class Kind(NamedTuple):
    """A kind of file that only we write. `pattern` matches its start or, if it ends in `\\Z`, all of it."""

    name: str
    pattern: bytes

    def sealed(self, content: bytes) -> bytes:
        return content

    def is_ours(self, path: str) -> bool:
        from mmap import ACCESS_READ, mmap

        with open(path, "rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as content:
            return bool(re.match(self.pattern, content))


class SealedKind(NamedTuple):
    """A kind of file that other programs write too, so ours carry a seal: a comment with their checksum.

    `comment` has "%b" for its text. It goes at the end of the file, or `before` the last of some bytes.
    """

    name: str
    comment: bytes = b"<!-- %b -->\n"
    before: bytes = b""

    def sealed(self, content: bytes) -> bytes:
        at = content.rindex(self.before)
        return content[:at] + self._seal(content) + content[at:]

    def is_ours(self, path: str) -> bool:
        """Whether the file has the seal that the rest of it would get. Any edit breaks that."""
        with open(path, "rb") as file:
            content = file.read(_LARGEST_SEALED)
        end = content.rfind(self.before)
        start = end - len(self._seal(b""))
        return start >= 0 and content[start:end] == self._seal(content[:start] + content[end:])

    def _seal(self, content: bytes) -> bytes:
        comment = self.comment % (_SEAL % zlib.crc32(content))
        if not comment.startswith(b"tEXt"):
            return comment
        return (len(comment) - 4).to_bytes(4) + comment + zlib.crc32(comment).to_bytes(4)  # A PNG chunk.


PAGE = SealedKind("a page")
PICTURES = {
    ".png": SealedKind("a picture", b"tEXtComment\0%b", before=b"\0\0\0\0IEND"),
    ".svg": SealedKind("a picture"),
    ".pdf": SealedKind("a picture", b"%% %b\n", before=b"startxref"),
}


class Output:
    """A file that an option names. It is refused at once, before any long work, if it cannot be written.

    It may replace an empty file, or one of its kind that stands as we wrote it, unless that is among the
    command's `inputs`.
    """

    def __init__(
        self, path: str, option: str, kind: Kind | SealedKind, inputs: Iterable[str | None] = ()
    ) -> None:
        self.path = path
        self._option = Option(option)
        self._kind = kind
        if path in ("", "-") or os.path.isdir(path):
            raise InputError(self._option, f" takes the name of a file to write, not {path!r}")
        if not os.path.isdir(folder := os.path.dirname(path) or "."):
            raise InputError(f"cannot write {path}: there is no folder {folder}")
        if any(name and _same_file(path, name) for name in inputs):
            raise InputError(self._option, f" would replace {path}, which this command also uses")
        self._spare_others()

    def write(self, content: str | bytes | Iterable[bytes]) -> None:
        """Chunks are only for a kind with no seal."""
        self._spare_others()
        data = content.encode() if isinstance(content, str) else content
        write_file(self.path, self._kind.sealed(data) if isinstance(data, bytes) else data)

    def _spare_others(self) -> None:
        if os.path.isfile(self.path) and os.path.getsize(self.path) and not self._kind.is_ours(self.path):
            raise InputError(
                self._option,
                f" would replace {self.path}, which is not {self._kind.name} as patience wrote it; "
                "choose another name, or delete the file",
            )


def _same_file(path: str, other: str) -> bool:
    """Either may be yet to be written. A device, such as /dev/null, can be shared."""
    if os.path.exists(path):
        return os.path.isfile(path) and os.path.exists(other) and os.path.samefile(path, other)
    return "\0" not in other and os.path.realpath(path) == os.path.realpath(other)


def write_file(path: str | Path, content: str | bytes | Iterable[bytes]) -> None:
    """Write text (as UTF-8), bytes, or chunks in turn. After a failure or a kill, an old file is intact."""
    data = content.encode() if isinstance(content, str) else content
    chunks = [data] if isinstance(data, bytes) else data
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:  # A pipe or a device is written to, never replaced.
                stream.writelines(chunks)
        else:
            _replace(Path(os.path.realpath(path)), chunks)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _replace(target: Path, chunks: Iterable[bytes]) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".patience-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
