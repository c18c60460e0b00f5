"""One self-contained HTML page that steps through a line, drawn by the code of the table in a browser."""

import json
import re
from html import escape
from importlib.resources import files
from string import Template

from solver.engine.result import Result
from solver.games.rules import rules_text
from solver.output.page.frames import line_json
from solver.output.verdict import disputed_text, verdict_text

_STYLES = ("theme.css", "board.css", "player.css")
_SCRIPTS = ("art.js", "dom.js", "cards.js", "geometry.js", "board.js", "player.js", "alone.js")
"""Each comes after those that it imports, so that together, less their imports, they are one module."""
_IMPORTS_AND_TYPES = re.compile(r"^import [^;]*;\n|/\*\*.*?\*/", re.MULTILINE | re.DOTALL)


def render_page(result: Result, title: str = "") -> str:
    """The page for any result, with or without moves. `title` names the deal."""
    line = line_json(result.position, (), result.moves)
    rules = rules_text(result.position.rules, fair=False)
    return Template(files(__name__).joinpath("page.html").read_text("utf-8")).substitute(
        title=escape(title.encode(errors="replace").decode() or "Patience"),
        verdict=result.verdict.value,
        summary=escape(verdict_text(result)),
        rules=escape(f"{rules}. {disputed_text(result.position, result.moves)}".strip()),
        moves="".join(f'<li value="{told["first"]}">{escape(told["text"])}' for told in line["sentences"]),
        data=json.dumps(line, separators=(",", ":")).replace("<", r"\u003c"),
        style="".join(map(_shared, _STYLES)),
        script=_IMPORTS_AND_TYPES.sub("", "".join(map(_shared, _SCRIPTS))),
    )


def _shared(name: str) -> str:
    return files("solver").joinpath("web", "page", "table", name).read_text("utf-8")
