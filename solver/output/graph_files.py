"""Writes a waiting graph as GraphML, DOT or a picture."""

import os
from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from typing import TypeAlias

from solver.analysis.analyze import waiting_graph
from solver.analysis.graph import Graph
from solver.analysis.reason import Reason
from solver.errors import InputError
from solver.files import PICTURES, Output, SealedKind
from solver.games import Position
from solver.games.cards import is_red
from solver.output import graph_picture

Writer: TypeAlias = Callable[[Position, Graph], str | bytes]


class GraphFile:
    """Where a graph is to go, in the form that the extension asks for. A bad path is refused at once."""

    def __init__(self, path: str, inputs: Iterable[str | None] = ()) -> None:
        extension = os.path.splitext(path)[1].lower()
        if extension not in _FORMS:
            raise InputError(f"cannot tell how to write the graph to {path!r}: end it in {', '.join(_FORMS)}")
        if extension == ".png" and not (find_spec("matplotlib") and find_spec("resvg_py")):
            raise InputError('a PNG needs the plot extra (pip install ".[plot]"); an SVG picture does not')
        self._writer, kind = _FORMS[extension]
        self._output = Output(path, "graph", kind, inputs)

    def write(self, position: Position, reason: Reason | None) -> None:
        self._output.write(self._writer(position, waiting_graph(position, reason)))


def _graphml(_: Position, graph: Graph) -> str:
    import networkx as nx

    text = "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(graph), ""])
    return text.replace(">True<", ">true<").replace(
        ">False<", ">false<"
    )  # networkx spells them as Python does.


def _dot(_: Position, graph: Graph) -> str:
    lines = ["digraph waits {", '  node [shape=box, style="rounded,filled"];']
    for card, data in graph.nodes(data=True):
        fill = graph_picture.CORE if data["core"] else "white"
        look = {"fontcolor": graph_picture.RED if is_red(card) else "black", "fillcolor": fill}
        lines.append(f'  "{card}" [{_attributes(data | look)}];')
    for card, on, data in graph.edges(data=True):
        look = {"color": graph_picture.ARROWS[data["why"]][0], "penwidth": "3" if data["core"] else "1"}
        lines.append(f'  "{card}" -> "{on}" [{_attributes(data | look)}];')
    return "\n".join([*lines, "}", ""])


def _attributes(data: Mapping[str, object]) -> str:
    return ", ".join(f'{name}="{str(value).lower()}"' for name, value in data.items())


_DOT = SealedKind("a graph", b"// %b\n")
_FORMS: dict[str, tuple[Writer, SealedKind]] = {
    ".graphml": (_graphml, SealedKind("a graph")),
    ".dot": (_dot, _DOT),
    ".gv": (_dot, _DOT),
    ".svg": (graph_picture.svg, PICTURES[".svg"]),
    ".png": (graph_picture.png, PICTURES[".png"]),
}
