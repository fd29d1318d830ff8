"""Real Chromium. These tests reach a server's data through its pages or `server.shell`."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.watch import watch

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Browsers trust localhost as if it were HTTPS, so school.test stands in for a school's network.
HOSTS = "MAP school.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
PATIENCE_MS = 30_000
FEATURES_OFF = (
    # Each window would load a page for its address bar, which doubles the cost of opening one.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    # This list replaces Playwright's, so it repeats what that turns off.
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,PaintHolding,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,"
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)


def find_chromium():
    chosen = os.environ.get("TALLYHAND_TEST_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else CHROMIUM_NAMES)), None)


@pytest.fixture(scope="session")
def browser():
    executable = find_chromium()
    if executable is None:
        pytest.skip("No browser: install Chromium, or set TALLYHAND_TEST_CHROMIUM to its path.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=executable,
            args=[
                "--disable-background-networking",
                "--disable-component-update",
                f"--disable-features={FEATURES_OFF}",
                "--disable-quic",
                "--disable-sync",
                "--no-proxy-server",
                f"--host-resolver-rules={HOSTS}",
            ],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens a page with its own cookies, like another device. See `watch` for what fails."""
    contexts = []
    problems = []

    def open_page(**context_options):
        context = browser.new_context(**context_options)
        context.set_default_timeout(PATIENCE_MS)
        watch(context, problems)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    if problems:
        pytest.fail("Problems in the browser:\n" + "\n".join(problems), pytrace=False)
