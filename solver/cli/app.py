"""The `patience` command: finds the subcommand, runs it, and turns any failure into an exit status."""

import functools
import gc
import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from solver.cli.options import flatten
from solver.cli.status import BAD_INPUT, CLOSED_PIPE, report

COMMANDS = (
    "solve",
    "scout",
    "hint",
    "review",
    "verify",
    "redeal",
    "analyze",
    "play",
    "serve",
    "batch",
    "survey",
    "deal",
    "show",
    "convert",
    "bench",
)


def _command(name: str) -> Callable[..., int | None]:
    """A command's docstring is its help, and what it returns is the exit status (None for 0)."""
    command: Callable[..., int | None]
    match name:
        case "solve":
            from solver.cli.solve import solve as command
        case "scout":
            from solver.cli.scout import scout as command
        case "hint":
            from solver.cli.hint import hint as command
        case "review":
            from solver.cli.review import review as command
        case "verify":
            from solver.cli.verify import verify as command
        case "redeal":
            from solver.cli.redeal import redeal as command
        case "analyze":
            from solver.cli.analyze import analyze as command
        case "play":
            from solver.cli.play import play as command
        case "serve":
            from solver.cli.serve import serve as command
        case "batch":
            from solver.cli.batch import batch as command
        case "survey":
            from solver.cli.survey import survey as command
        case "deal":
            from solver.cli.deal import deal as command
        case "show":
            from solver.cli.show import show as command
        case "convert":
            from solver.cli.show import convert as command
        case _:
            from solver.cli.bench import bench as command
    return command


class _Parser(TyperCommand):
    """Refuses a repeated flag, of which typer would drop all but the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if self.name == "deal":  # Typer has no options whose value may be left out.
            pairs = zip(args, [*args[1:], "-"], strict=False)
            args = [
                "--daily=today" if arg == "--daily" and then.startswith("-") else arg for arg, then in pairs
            ]
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            switch = isinstance(option, TyperOption) and option.is_flag and not option.secondary_opts
            if given.count(option) > 1 and not (option.multiple or switch):
                ctx.fail(f"{' or '.join(option.opts[:1] + option.secondary_opts)} may be given only once.")
        return super().parse_args(ctx, args)


def run_process(loaded: Callable[[], object]) -> int:
    """Run this process's command line. `loaded` is called when the command's code has been imported."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name) or open(os.devnull, "w")  # noqa: SIM115 (it was closed by the shell)
        stream.reconfigure(errors="backslashreplace")
        setattr(sys, name, stream)
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    status = run(None, loaded)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Or Python flushes again.
            if stream is sys.stdout and not isinstance(error, BrokenPipeError) and status != BAD_INPUT:
                status = report(error)
    gc.freeze()  # Spares the exit a last walk over every object.
    return status


def run(arguments: Sequence[str] | None, loaded: Callable[[], object] = lambda: None) -> int:
    """Run one command line, and return its exit status.

    None is this process's own, in which typer expands patterns such as *.json on Windows.
    """
    named = sys.argv[1:2] if arguments is None else arguments[:1]
    try:
        # Only the command that is asked for is imported and built: start-up is most of a typical solve.
        app = application([name for name in named if name in COMMANDS] or COMMANDS)
        loaded()
        return int(app(args=arguments, prog_name="patience", standalone_mode=False) or 0)
    except SystemExit:  # Typer's way out when the reader of a help text has gone.
        return CLOSED_PIPE
    except (Exception, KeyboardInterrupt) as error:
        return report(error)


def application(names: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_patience)
    for name in names:
        app.command(name, cls=_Parser)(_guarded(flatten(_command(name))))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from solver import __version__

        print(f"patience {__version__}")
        raise typer.Exit


def _patience(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Solve and analyse deals of Klondike and Cats in the Corner.

    \b
    Examples:
      patience solve --seed 1
      patience solve --game cats --seed 1
      patience solve --help
    """


def _guarded(command: Callable[..., int | None]) -> Callable[..., int | None]:
    """Keeps failures from typer, which would give some of them status 1, our "unwinnable"."""

    @functools.wraps(command)
    def guarded(**options: object) -> int | None:
        try:
            return command(**options)
        except (Exception, KeyboardInterrupt) as error:
            return report(error)

    return guarded
