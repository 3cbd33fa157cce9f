import shutil
import signal
from pathlib import Path

import pytest
from helpers import need
from hypothesis import HealthCheck, settings

import starbattle as sb
from starbattle.warming import load_engine

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and child processes would inherit that. With
# a handler installed here, each child starts with the usual behaviour, which several tests rely on.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def _compiled():
    load_engine()


@pytest.fixture(scope="session")
def puzzle():
    return sb.generate_puzzle(difficulty="hard", seed=1)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # It is slow to load.

    with sync_playwright() as playwright:
        found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
        path = next(filter(None, found), playwright.chromium.executable_path)
        need(Path(path).exists(), "Chromium")
        yield playwright.chromium.launch(executable_path=path)
