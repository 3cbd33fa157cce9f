import signal

import pytest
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
