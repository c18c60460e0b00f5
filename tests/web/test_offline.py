"""The static site's service worker, on a host of the test's own. It needs no build of the site."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

WORKER = Path(__file__).parents[2] / "wasm/offline.js"


class TidyHost(SimpleHTTPRequestHandler):
    """Redirects /index.html to /, as many hosts do."""

    def do_GET(self):
        if self.path != "/index.html":
            return super().do_GET()
        self.send_response(308)
        self.send_header("Location", "/")
        return self.end_headers()


def test_an_address_that_the_host_redirects_opens_again_and_offline(browser, tmp_path):
    files = {
        "index.html": "<h1>Kept</h1>",
        "files.json": '{"index.html": 1}',
        "offline.js": WORKER.read_text(),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with browser.new_page() as page:
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(TidyHost, directory=tmp_path)) as host:
            threading.Thread(target=host.serve_forever, daemon=True).start()
            address = f"http://127.0.0.1:{host.server_port}/index.html"
            page.goto(address)
            page.evaluate("navigator.serviceWorker.register('offline.js')")
            page.wait_for_function("navigator.serviceWorker.controller")
            host.shutdown()
        page.goto(address)
        assert page.inner_text("h1") == "Kept"
