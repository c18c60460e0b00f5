"""Keeps a game's file up to date. It never writes over a file that is not this game's."""

import json
import os
from itertools import count
from pathlib import Path

from solver.errors import InputError, Option
from solver.files import write_file
from solver.formats import MAX_SIZE
from solver.formats.saved import read_saved, write_saved
from solver.play.game import Sitting


def load(path: str) -> Sitting:
    try:
        with open(path, "rb") as file:
            record = json.loads(file.read(MAX_SIZE + 1))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError):
        record = None
    try:
        return Sitting.restored(read_saved(record))
    except InputError as error:
        raise error.within(f"cannot resume {path}") from None


class Saves:
    def __init__(self, game: Sitting, resumed_from: str | None) -> None:
        self._game = game
        self._path = resumed_from if resumed_from and os.path.isfile(resumed_from) else None
        self._written = game.saved
        self._on_disk = _content(self._path) if self._path else None

    def save(self, path: str | None = None) -> str:
        """Write the game, by default to its own file or a new one, and return the name. It is kept there."""
        if path is None:
            path = self._path if self._path and self._may_write(self._path) else _unused_name()
        elif not self._may_write(path):
            raise InputError(
                f"{path} exists already; choose a new name, or carry it on with ", Option("resume")
            )
        text = write_saved(self._game.saved)
        write_file(path, text)
        self._path, self._written, self._on_disk = path, self._game.saved, text.encode()
        return path

    def update(self) -> None:
        """Write any change, if the game has a file."""
        if self._path and self._game.saved != self._written:
            self.save()

    def leave(self) -> str | None:
        """Save any change to a game that is under way. Returns the file from which it can be carried on."""
        won = self._game.position.is_won
        if self._game.saved != self._written and (self._path or not won):
            self.save()
        return None if won else self._path

    def _may_write(self, path: str) -> bool:
        """Whether the name is free, or holds just what this game last read or wrote."""
        return not os.path.lexists(path) or (self._on_disk is not None and _content(path) == self._on_disk)


def _content(path: str) -> bytes | None:
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > MAX_SIZE:
            return None
        return Path(path).read_bytes()
    except OSError:
        return None


def _unused_name() -> str:
    names = (f"patience-game{f'-{number}' if number > 1 else ''}.json" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
