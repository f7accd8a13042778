from types import SimpleNamespace

import pytest

from tests.browser.seats import Session
from tests.browser.stand_in.server import World
from tests.browser.support import Browsers, chromium
from tests.browser.worlds import crusade


@pytest.fixture(scope="session")
async def browser():
    async with chromium() as opened:
        yield opened.browser


@pytest.fixture
async def browsers(browser):
    yield (opened := Browsers(browser))
    for context in browser.contexts:
        await context.close()
    assert opened.errors == []


@pytest.fixture
async def pages(browsers, bridge, game):
    """The bridge's own page, open for each of the people in `game`."""
    address = f"http://127.0.0.1:{bridge.port}"
    opened = {user: await browsers.open(f"{address}/#token={t}") for user, t in game.tokens.items()}
    for page in opened.values():
        await page.get_by_role("tablist").wait_for()
    return SimpleNamespace(**opened)


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request):
    return request.param


@pytest.fixture
async def world(generation):
    async with World(generation, **crusade()).served() as served:
        yield served


@pytest.fixture
async def link(bridge):
    return f"http://127.0.0.1:{bridge.port}/#token={await bridge.token()}"


@pytest.fixture
async def session(browsers, world, link):
    return await Session.start(browsers, world, link)


@pytest.fixture
def picture(pytestconfig):
    """Takes one for the manual, when `--pictures` says where."""

    async def take(name, page, width, height, half=None):
        if folder := pytestconfig.getoption("pictures"):
            await page.set_viewport_size({"width": width, "height": height})
            await page.mouse.move(0, 0)
            left, shown = (0, width) if half is None else (half * width / 2, width / 2)
            clip = {"x": left, "y": 0, "width": shown, "height": height}
            await page.screenshot(path=f"{folder}/{name}.png", clip=clip, animations="disabled")

    return take
