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


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in list(os.environ):
        if name.startswith("VEILROLL_") and name not in ("VEILROLL_CHROMIUM", "VEILROLL_KILLS"):
            monkeypatch.delenv(name)


@pytest.fixture
async def wires():
    async with Wires() as opened:
        yield opened


@pytest.fixture
async def game(bridge, wires):
    """A GM, the owner of `pc`, another player, and the unowned `npc`, on raw sockets."""
    return await Game.start(wires, bridge.url, await bridge.token(), bridge.dice)
