"""`solver.answer`, and `serve --stdio`."""

import json
import shlex
import subprocess
import sys
import threading
from base64 import b64encode

import pytest

import solver
from solver import Klondike, answer, write_position
from solver.requests import MAX_BYTES, MAX_DEPTH

DECK = write_position(Klondike.from_seed(2), "deck")
UNSEEN = write_position(Klondike.from_seed(2).as_seen())


def flags(request):
    for key, value in request.items():
        flag = "--" + ("no-" if value is False else "") + key.replace("_", "-")
        yield from [value] if key in ("command", "deal") else [flag] if type(value) is bool else [flag, value]


def untimed(reply):
    return {key: value for key, value in reply.items() if key != "seconds"}


@pytest.mark.parametrize(
    "request_",
    [
        {"command": "solve", "seed": 17, "draw": 1, "redeals": 2, "worry_back": False, "shorten": False},
        {"command": "solve", "deal": DECK, "redeals": "unlimited", "nodes": 5},
        {"command": "solve", "seed": 3, "best_score": True},
        {"command": "solve", "game": "cats", "seed": 1, "gather": "top-first"},
        {"command": "verify", "seed": 1, "after": "AH-f", "moves": "draw 2S-f"},
        {"command": "hint", "seed": 1, "after": "AH-f", "thorough": True},
        {"command": "hint", "seed": 1, "fair": True, "effort": 0.1, "sample_seed": 3},
        {"command": "review", "seed": 1, "moves": "AH-f draw"},
        {"command": "redeal", "seed": 1},
        {"command": "analyze", "seed": 29},
        {"command": "scout", "deal": UNSEEN, "after": "draw"},
        {"command": "show", "seed": "12345678901234567890", "numbering": "pysolfc", "preset": "vegas"},
        {"command": "convert", "seed": 1, "to": "pysol"},
        {"command": "deal", "seed": 2, "count": 2, "winnable": True, "to": "position", "draw": 1},
        {"command": "deal", "daily": "2026-12-25", "game": "cats"},
    ],
    ids=lambda request: shlex.join(map(str, flags(request)))[:50],
)
def test_a_reply_is_the_commands_json(patience, request_):
    reply = answer({"id": [7], **request_})
    assert reply.pop("id") == [7]
    assert untimed(reply) == untimed(patience(*flags(request_), "--json").json)


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"command": "batch"}, "`command` must be one of"),
        ({"command": ["solve"]}, "`command` must be one of"),
        ({"sede": 1}, "no key 'sede'"),
        ({"moves": "draw"}, "no key 'moves'"),
        ({"progress": 1}, "no key 'progress'"),
        ({"html": "page.html"}, "names a file"),
        ({"seed": None}, "name a deal"),
        ({"seed": True}, "`seed` must be"),
        ({"seed": 1.5}, "`seed` must be"),
        ({"seed": None, "deal": __file__}, "line 1"),
        ({"seed": None, "deal": 7}, "`deal` must be text"),
        ({"seed": None, "deal": {"base64": "*"}}, "`deal` must be text"),
        ({"after": "2S-f"}, "`after`: move 1"),
        ({"worry_back": "no"}, "`worry_back` must be true or false"),
        ({"shortest": "no"}, "`shortest` must be true or false"),
        ({"time": "5"}, "`time` must be"),
        ({"time": float("nan")}, "finite"),
        ({"nodes": 10**30}, "`nodes` must be"),
        ({"gather": "top-first"}, "rule of Cats"),
        ({"command": "verify"}, "needs `moves`"),
        ({"command": "convert"}, "needs `to`"),
        ({"command": "deal", "count": 10**9}, "`count` must be"),
        ({"command": "deal", "player": "os:getcwd"}, "no key 'player'"),
    ],
)
def test_bad_input_gets_an_error_and_its_id(keys, fault):
    reply = answer({"id": 7, "command": "solve", "seed": 1} | keys)
    assert fault in reply.pop("error")
    assert reply == {"id": 7, "status": 2}


@pytest.mark.parametrize("command", "solve verify hint review redeal analyze scout show convert deal".split())  # noqa: SIM905
def test_no_wrong_type_is_taken_for_our_fault(command):
    keys = answer({"command": command, "?": 0})["error"].partition("its keys are ")[2].split(", ")
    needed = {"verify": {"moves": ""}, "review": {"moves": ""}, "convert": {"to": "deck"}}.get(command, {})
    assert "seed" in keys
    for key in keys:
        for value in ([1], {"a": 1}, -1.5, "\ud800?"):
            reply = answer({"command": command, "seed": 1} | needed | {key: value})
            assert reply.get("status") == 2, (key, value, reply)


@pytest.mark.parametrize("request_", [None, [], "solve", {}, {1: 2}])
def test_what_is_no_request_gets_an_error(request_):
    assert answer(request_)["status"] == 2


def test_a_fault_of_ours_is_a_reply_too(monkeypatch):
    monkeypatch.setattr(solver.Result, "to_json", lambda _: 1 / 0)
    assert answer({"id": 1, "command": "solve", "seed": 3})["status"] == 70


def test_notes_on_the_input_come_when_asked_for():
    assert "row by row" in answer({"command": "show", "deal": DECK, "notes": True})["notes"][0]


def test_a_request_takes_what_a_program_has_at_hand():
    played = answer({"command": "show", "seed": "#1", "draw": None, "after": ["AH-f", "draw"]})
    assert played == Klondike.from_seed(1).play("AH-f", "draw").to_json()
    assert answer({"command": "show", "deal": played}) == played
    file = b64encode(DECK.replace(" ", "\xa0").encode("cp1252")).decode()
    for deal in ({"base64": file}, DECK.split()):
        assert answer({"command": "show", "deal": deal}) == Klondike.from_seed(2).to_json()


def test_with_notes_an_error_has_fields():
    fault = answer({"command": "show", "deal": f"Turn 5\n{DECK}", "notes": True})["fault"]
    assert {
        "kind": "unclear",
        "line": 1,
        "topic": "draw",
        "word": "turn",
        "text": "Turn 5",
    }.items() <= fault.items()
    assert {"option": "draw"} in fault["parts"]
    fault = answer({"command": "show", "seed": 1, "after": "draw 2S-f", "notes": True})["fault"]
    assert (fault["kind"], fault["number"], fault["place"]) == ("illegal-move", 2, [{"option": "after"}])


def test_a_loss_under_a_draw_that_nobody_chose_names_draw_1():
    def notes(**keys):
        return answer({"command": "solve", "notes": True} | keys)["notes"]

    assert "At draw 1 it can be won" in notes(seed=17)[0]
    assert notes(seed=17, draw=3) == notes(seed=17, preset="windows") == notes(seed=1) == []
    assert answer({"command": "solve", "seed": 29, "draw": 1})["verdict"] == "unwinnable"
    assert notes(seed=29) == []


def test_a_request_can_be_cancelled():
    (cancel := threading.Event()).set()
    reply = answer({"command": "solve", "seed": 207801}, cancel=cancel)
    assert (reply["verdict"], reply["stopped"]) == ("undecided", "cancelled")


def test_stdio_goes_on_after_each_kind_of_bad_line(patience):
    good = json.dumps({"id": "é", "command": "show", "seed": 1}, ensure_ascii=False).encode()
    bad = {
        b"{": "not JSON",
        b"\xff\xfe\xfa": "not JSON",
        b"7": "must be an object",
        b'{"id": NaN}': "finite",
        b"[" * 100_000: "nested at most",
        b'{"id": %s%s}' % (b"[" * MAX_DEPTH, b"]" * MAX_DEPTH): "nested at most",
        b'"%s"' % (b"a" * 3 * MAX_BYTES): "at most 2,097,152 bytes",
    }
    lines = [b"\xef\xbb\xbf" + good, b"", *bad, good.ljust(MAX_BYTES), good + b"\r"]
    outcome = patience("serve", "--stdio", stdin=b"\n".join(lines))
    first, *errors, longest, last = outcome.json_lines
    assert (outcome.status, outcome.err) == (0, "")
    assert first == longest == last == {"id": "é"} | Klondike.from_seed(1).to_json()
    for fault, reply in zip(bad.values(), errors, strict=True):
        assert fault in reply["error"]
        assert reply["status"] == 2


def test_requests_need_nothing_that_a_browser_lacks():
    script = (
        "import sys, solver\n"
        "for command in 'solve hint analyze scout deal'.split():\n"
        "    assert 'error' not in solver.answer({'command': command, 'seed': 29})\n"
        "print({'typer', 'sqlite3', 'networkx', 'multiprocessing', 'tqdm', 'tornado'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
