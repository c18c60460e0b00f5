"""A real Chromium on a real `patience serve`, or on the page at PATIENCE_PAGE_URL."""

import os
import shutil
import subprocess
import sys
from urllib.parse import urljoin

import pytest

from solver import Klondike, solve

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 720}, "has_touch": True, "color_scheme": "dark"},
    "narrow": {"viewport": {"width": 320, "height": 568}, "has_touch": True},
    "sideways": {"viewport": {"width": 720, "height": 360}, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
}


@pytest.fixture(scope="session")
def address():
    if given := os.environ.get("PATIENCE_PAGE_URL"):
        yield given
        return
    command = [sys.executable, "-m", "solver", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


@pytest.fixture(scope="module")
def browser():
    """One for each module, as Playwright keeps an event loop running that other tests would trip over."""
    playwright = pytest.importorskip("playwright.sync_api")
    if (chromium := shutil.which("chromium") or shutil.which("chromium-browser")) is None:
        pytest.skip("no Chromium on PATH, so the page is not tried in a browser")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="module", params=["phone", "desktop"])
def context(request, browser):
    options = {"reduced_motion": "reduce", "service_workers": "block"}
    with browser.new_context(**SCREENS[request.param], **options) as context:
        yield context


@pytest.fixture
def visitor(context, address):
    """Someone at the page. The test fails if the console shows an error, or another host is asked."""
    from web.visitor import Visitor

    with context.new_page() as page:
        forget = {"origin": urljoin(address, "/").rstrip("/"), "storageTypes": "local_storage"}
        context.new_cdp_session(page).send("Storage.clearDataForOrigin", forget)
        visitor = Visitor(page, address)
        yield visitor
    assert visitor.faults == []


@pytest.fixture(scope="session")
def losing_line():
    """A deal, and a line whose last move, and no other, throws away the win."""
    deal = Klondike.from_seed(97)
    win = solve(deal).moves
    lines = (
        [*win[:length], move] for length in range(len(win)) for move in deal.play(*win[:length]).legal_moves()
    )
    return deal, next(
        line for line in lines if solve(deal.play(*line), shorten=False).verdict == "unwinnable"
    )
