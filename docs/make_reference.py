"""Writes docs/reference/commands.md from the commands' own help. A test fails if the page is out of date.

python docs/make_reference.py
"""

import inspect
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer

from solver.cli.app import COMMANDS, application
from solver.cli.options import LimitOptions, flatten
from solver.cli.reading import DealOptions
from solver.cli.rules import RuleOptions

PAGE = Path(__file__).parent / "reference/commands.md"
_INTRODUCTION = """\
# Commands

<!-- Written by docs/make_reference.py from the help of each command. -->

Run `patience COMMAND`, or `python -m solver COMMAND`. [Conventions](conventions.md) has the exit statuses
and what all commands share.
"""


def _names(group: type) -> set[str]:
    return set(inspect.signature(flatten(group)).parameters)


_SHARED = {
    "Deal options": _names(DealOptions) - _names(RuleOptions),
    "Rule options": _names(RuleOptions),
    "Limit options": _names(LimitOptions),
}


def _table(parameters: Iterable[Any], context: typer.Context) -> Iterator[str]:
    yield "| option | meaning |\n|---|---|"
    for parameter in parameters:
        usage, meaning = (text.replace("|", r"\|") for text in parameter.get_help_record(context))
        yield f"| `{usage}` | {' '.join(meaning.split())} |"
    yield ""


def _section(name: str, command: Any) -> Iterator[str]:
    text, _, examples = command.help.partition("\b")
    yield f"## {name}\n\n{text.strip()}\n"
    lines = re.findall(r"(?m)^  (.*)", examples)
    yield "\n".join(["```sh", *lines, "```\n"])
    own = {parameter.name: parameter for parameter in command.params}
    shared = [title for title, names in _SHARED.items() if names <= own.keys()]
    if shared:
        links = (f"[{title.lower()}](#{title.lower().replace(' ', '-')})" for title in shared)
        yield f"It takes the {', '.join(links)}, and:\n"
    others = [own[name] for name in own if not any(name in _SHARED[title] for title in shared)]
    yield from _table(others, typer.Context(command))


def reference() -> str:
    group: Any = typer.main.get_command(application(COMMANDS))
    commands = group.commands
    lines = [_INTRODUCTION, "| command | does |\n|---|---|"]
    lines += [f"| [`{name}`](#{name}) | {commands[name].help.splitlines()[0]} |" for name in COMMANDS]
    lines.append("")
    for title, names in _SHARED.items():
        solve = commands["solve"]
        lines += [
            f"## {title}\n",
            *_table([p for p in solve.params if p.name in names], typer.Context(solve)),
        ]
    for name in COMMANDS:
        lines += _section(name, commands[name])
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
