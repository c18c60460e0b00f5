"""Exit statuses, and the line that tells the user of a failure."""

import os
import sys
from contextlib import suppress
from io import StringIO
from typing import Any, cast

import typer

from solver.cli.render import worded
from solver.engine.result import Stop, Verdict, stop_text
from solver.errors import InputError, InternalError, Message

EXIT_STATUS = {Verdict.WINNABLE: 0, Verdict.UNWINNABLE: 1, Verdict.UNDECIDED: 3}
BAD_INPUT, INTERNAL_FAULT, INTERRUPTED, CLOSED_PIPE = 2, 70, 130, 141


def report(error: BaseException) -> int:
    """Say what went wrong, and return the exit status. The status stands even if nothing can be said."""
    status, text = _judged(error)
    with suppress(OSError):
        if os.environ.get("PATIENCE_TRACEBACK"):
            import traceback

            traceback.print_exception(error)
        if text:
            print(worded(text), file=sys.stderr)
    return status


def _judged(error: BaseException) -> tuple[int, str]:
    if isinstance(error, BrokenPipeError):
        return CLOSED_PIPE, ""
    if isinstance(error, KeyboardInterrupt | typer.Abort):
        return INTERRUPTED, "\nInterrupted." if sys.stderr.isatty() else "Interrupted."
    if isinstance(error, InputError):
        return BAD_INPUT, Message("Error: ", error.message)
    if isinstance(error, typer.TyperException):
        cast(Any, error).show(usage := StringIO())
        return BAD_INPUT, usage.getvalue().rstrip()
    if isinstance(error, MemoryError):
        return EXIT_STATUS[Verdict.UNDECIDED], Message("Undecided: ", stop_text(Stop.SYSTEM_MEMORY), ".")
    if isinstance(error, OSError) and error.strerror:
        return BAD_INPUT, f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror}"
    cause = str(error) if isinstance(error, InternalError) else repr(error)
    advice = "This is a bug in patience. PATIENCE_TRACEBACK=1 shows where it arose."
    return INTERNAL_FAULT, f"Internal fault: {cause}\n{advice}"
