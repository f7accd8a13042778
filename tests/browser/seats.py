"""Taking a seat in the Foundry stand-in."""

import asyncio
from contextlib import closing
from dataclasses import dataclass

from playwright.async_api import expect

from tests.browser.support import field, press
from veilroll.cli.links import pairing_link
from veilroll.store.store import Store


async def first_link(bridge):
    """As `serve` prints it, for a table whose game is not chosen yet."""

    def mint():
        with closing(Store(bridge.data)) as store:
            return pairing_link(store, f"http://127.0.0.1:{bridge.port}", "main")

    return await asyncio.to_thread(mint)


async def until(condition):
    async with asyncio.timeout(15):
        while not condition():
            await asyncio.sleep(0.02)


def connected(page):
    return page.wait_for_function(
        "import('./modules/veilroll/scripts/foundry/session.js').then(({ link }) => new Promise("
        "(done) => (link.status === 'online' ? done(1) : link.mirror.on('state', () => done(1)))))"
    )


async def enter(browsers, world, user, context=None):
    page = await browsers.open(f"{world.origin}/?user={user}", context)
    await page.wait_for_selector("body[data-ready]", state="attached")
    return page


async def paste_link(page, link):
    await press(page.locator("#controls"), "Veilroll")
    await field(page, "Link").fill(link)
    await press(page, "Connect")


async def paired(browsers, world, link, user="gm"):
    page = await enter(browsers, world, user)
    await paste_link(page, link)
    await expect(page.get_by_role("tab", name="Call")).to_be_visible()
    return page


async def say(page, text):
    await page.locator("#chat-message").fill(text)
    await page.locator("#chat-message").press("Enter")


@dataclass
class Session:
    world: object
    gm: object
    one: object
    two: object

    @classmethod
    async def start(cls, browsers, world, link):
        gm = await paired(browsers, world, link)
        await gm.locator(".vr-chip", has_text="Knight").wait_for()  # The last actor to be synced.
        players = [await enter(browsers, world, user) for user in ("one", "two")]
        for page in players:
            await connected(page)
        return cls(world, gm, *players)

    async def request(self, type_, **fields):
        script = "([type, fields]) => game.modules.get('veilroll').api.request(type, fields)"
        return await self.gm.evaluate(script, [type_, fields])
