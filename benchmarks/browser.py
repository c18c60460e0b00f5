"""Times the static site in Chromium: a cached start, and its searches beside the native ones.

python benchmarks/browser.py ADDRESS
"""

import argparse
import shutil
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from solver import answer

_STARTS = 5
_ASK = "async (request) => (await import('./backend.js')).ask(request, new AbortController().signal)"
_SEARCHES: dict[str, dict[str, Any]] = {
    "a hard loss": {"seed": 207801},
    "a hard win": {"seed": 271073, "shorten": False},
    "a shortest win": {"seed": 1, "shortest": True},
    "a shortest win at Cats": {"seed": 1, "game": "cats", "shortest": True},
}


def _start(page: Page, address: str) -> tuple[float, float]:
    """Seconds from the address to the first screen, and to the first verdict."""
    page.goto("about:blank")
    page.goto(address)
    page.locator("main button").first.wait_for()
    drawn = page.evaluate("performance.now()")
    page.evaluate(_ASK, {"command": "solve", "seed": 2})
    return drawn / 1000, page.evaluate("performance.now()") / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("address", help="where build/site is served")
    address = parser.parse_args().address
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        _start(page, address)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        drawn, decided = map(median, zip(*(_start(page, address) for _ in range(_STARTS)), strict=True))
        print(f"Cached start: the first screen after {drawn:.2f} s, the first verdict after {decided:.1f} s")
        for name, keys in _SEARCHES.items():
            request = {"command": "solve", "memory": 512, **keys}
            ours, native = page.evaluate(_ASK, request), answer(request)
            nodes = "the same" if ours["nodes"] == native["nodes"] else "OTHER"
            ratio = ours["seconds"] / native["seconds"]
            print(f"{name:24}{ours['seconds']:6.2f} s, {ratio:.1f} times native, {nodes} nodes")


if __name__ == "__main__":
    main()
