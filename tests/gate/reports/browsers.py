"""Headless browsers. Each is skipped if it is missing, unless REQUIRE_BROWSER is set."""

import os
import shutil
import socket
import time
import warnings
from contextlib import contextmanager

import pytest

from tests.dev_extra import needs

PATIENCE = 60
"""Seconds. It only ends a test that would hang, so it allows for a very busy machine."""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def path_of(variable, *names):
    path = next(filter(None, map(shutil.which, [os.environ.get(variable, ""), *names])), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up(f"no {variable.title()} was found: install it, or name it in {variable}")
    return path


@contextmanager
def chromium():
    needs("playwright")
    from playwright.sync_api import sync_playwright

    path = path_of("CHROMIUM", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


class Tab:
    """What the tests of links need of either browser: to open a page, and to run a script in it."""

    def __init__(self, go_to, evaluate, interrupted):
        self.go_to = go_to
        self.evaluate = evaluate
        self._interrupted = interrupted
        """The error of a script that a navigation cut short."""

    def open(self, url):
        self.go_to("about:blank")
        self.go_to(url)

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                if self.evaluate(condition):
                    return
            except self._interrupted:
                pass
            time.sleep(0.02)
        pytest.fail(f"this never came true: {condition}")

    def settle(self):
        """Wait until the browser has done any scrolling of its own."""
        frame = "new Promise((done) => requestAnimationFrame(done))"
        self.evaluate(f"{frame}.then(() => {frame}).then(() => {frame}).then(() => 0)")

    def navigate(self, script):
        """Run a script that loads another document, as a reader's click or key would."""
        self.evaluate(f"(document.body.dataset.old = 1, setTimeout(() => {script}), 0)")
        self.wait_for("document.readyState === 'complete' && !document.body.dataset.old")
        self.settle()


@contextmanager
def chromium_tab():
    with chromium() as browser:
        from playwright.sync_api import Error

        page = browser.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        yield Tab(page.goto, page.evaluate, Error)


@contextmanager
def firefox_tab(folder):
    needs("marionette_driver")
    path = path_of("FIREFOX", "firefox-esr", "firefox")
    with warnings.catch_warnings(action="ignore"):  # of Marionette's own code
        from marionette_driver.errors import MarionetteException
        from marionette_driver.marionette import Marionette

        options = {"workspace": str(folder), "gecko_log": str(folder / "gecko.log")}
        firefox = Marionette(bin=path, headless=True, port=_free_port(), **options)
        try:
            firefox.start_session()

            def evaluate(script):
                return firefox.execute_script(f"return {script}", sandbox=None)

            yield Tab(firefox.navigate, evaluate, MarionetteException)
        finally:
            profile = firefox.instance.profile
            firefox.cleanup()
            profile.restore = False  # or it tidies itself again, too late, as Python ends


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]
