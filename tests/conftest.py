import os

import pytest
import structlog
from hypothesis import HealthCheck, settings

from tests.support.wire import Game, Wires

pytest_plugins = ["veilroll.testing"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
structlog.configure(
    [structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
)


def pytest_addoption(parser):
    parser.addoption("--pictures", help="a folder in which to keep the manual's pictures")


@pytest.fixture(scope="session")
def spare_foundry(tmp_path_factory):
    (data := tmp_path_factory.mktemp("foundry") / "Data").mkdir()
    return data


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, spare_foundry):
    for name in list(os.environ):
        if name.startswith("VEILROLL_") and name not in ("VEILROLL_CHROMIUM", "VEILROLL_KILLS"):
            monkeypatch.delenv(name)
    # So that no test can install over a developer's own module.
    monkeypatch.setenv("VEILROLL_FOUNDRY_DATA", str(spare_foundry))


@pytest.fixture
async def wires():
    async with Wires() as opened:
        yield opened


@pytest.fixture
async def game(bridge, wires):
    """A GM, the owner of `pc`, another player, and the unowned `npc`, on raw sockets."""
    return await Game.start(wires, bridge.url, await bridge.token(), bridge.dice)
