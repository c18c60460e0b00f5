"""Progress on standard error, shown only if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """A function that shows a line of progress. It appears after a second, and is wiped at the end."""
    shown = sys.stderr.isatty()
    started = monotonic()
    due = started + _QUIET_SECONDS
    width = 0

    def show(text: str) -> None:
        nonlocal due, width
        if shown and (now := monotonic()) >= due:
            due = now + _REDRAW_SECONDS
            line = f"{text}, {now - started:.1f} s (Ctrl-C stops)"
            width = max(width, len(line))
            print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def search_progress() -> Iterator[Callable[[int, float], None] | None]:
    """A callback for Limits."""
    with status_line() as show:
        yield (lambda nodes, _: show(f"Searching: {nodes:,} nodes")) if sys.stderr.isatty() else None


@contextmanager
def bar(leave: bool = True) -> Iterator[Callable[..., None]]:
    """A function `show(done, total, text=None)` that moves a bar of deals, and prints any text above it."""
    on_terminal = sys.stderr.isatty()
    meter: Any = None

    def show(done: int, total: int | None, text: str | None = None) -> None:
        nonlocal meter
        if meter is not None and text is not None and sys.stdout.isatty():
            meter.write(text)
        elif text is not None:
            sys.stdout.write(f"{text}\n")
            sys.stdout.flush()
        if on_terminal and meter is None and done != total:
            from tqdm import tqdm

            meter = tqdm(total=total, unit="deal", leave=leave, miniters=0, smoothing=0.05)
        if meter is not None:
            meter.update(done - meter.n)

    try:
        yield show
    finally:
        if meter is not None:
            meter.close()
