"""A browser that has lost its access keeps nothing of the table."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.seats import connected, enter, paste_link, until
from tests.browser.support import (
    accessible,
    button,
    cards,
    choose,
    field,
    press,
    tab,
    working,
)
from tests.browser.test_foundry_secrecy import FIGHTER
from tests.support.process import BridgeProcess
from tests.support.wire import STRENGTH

HELD = """() => JSON.stringify([
  document.body.textContent, { ...localStorage }, { ...sessionStorage },
  [...document.querySelectorAll("input, textarea")].map(({ value }) => value),
])"""


async def sign_out(page):
    await press(page, "Sign this browser out")
    await press(page, "Sign this browser out: sure?")


async def kept(page, *words):
    held = await page.evaluate(HELD)
    return [word for word in words if word in held]


async def test_revoked_co_gm_forgets_everything_and_can_be_let_back_in(browsers, bridge, game):
    async def link():
        token = (await game.gm.ok("invite", user="co", name="Co", role="gm"))["token"]
        return f"http://127.0.0.1:{bridge.port}/#token={token}"

    secrets = ["Poison needle", "Ogre", "Curse", "Half a thought", "poison", "“main”"]
    await game.gm.ok("put_prepared", name="Poison needle", terms=STRENGTH)
    await game.gm.ok("put_modifier", character="pc", modifier={"name": "Curse", "value": -1})
    co = await browsers.open(await link())
    await choose(co, "poison sav", "Fighter")
    await field(co, "Blind").check()
    await press(co, "Roll now")
    await field(co, "Narration").fill("Half a thought")
    await working(cards(co))
    await field(co, "Check").click()
    assert await kept(co, *secrets) == secrets
    await game.gm.ok("revoke", user="co")
    await expect(co.locator(".vr-banner")).to_contain_text("revoked your access")
    assert await kept(co, *secrets) == []
    await co.reload()
    await expect(co.locator(".vr-banner")).to_contain_text("revoked or signed out")
    await field(co, "Link").fill(await link())
    await press(co, "Connect")
    await expect(cards(co)).to_have_count(1)


@pytest.mark.parametrize("user", ["gm", "owner"])
async def test_signing_out_ends_every_tab_and_no_other_browser(browsers, bridge, game, user):
    address = f"http://127.0.0.1:{bridge.port}/"
    link = f"{address}#token={game.tokens[user]}"
    await game.call(label="Hunch", audience="owners")
    first, phone = await browsers.open(link), await browsers.open(link)
    await expect(cards(first)).to_have_count(1)
    tabs = [first, *[await browsers.open(url, first.context) for url in (address, link)]]
    for page in tabs:
        await expect(cards(page)).to_have_count(1)
    sessions = [await page.evaluate("({ ...sessionStorage })") for page in tabs]
    if user == "gm":
        await tab(first, "Table")
    await sign_out(first)
    await expect(first.locator(".vr-banner")).to_contain_text("signed out, in every tab")
    await accessible(first)
    for page in tabs:
        await expect(page.locator(".vr-banner")).to_contain_text("signed out")
        assert await kept(page, "Hunch", "Fighter") == []
    for session in sessions:
        token = session["veilroll /"]
        assert (await game.wires.hello(game.url, token=token)).welcome["type"] == "error"
    await game.call()
    await expect(cards(phone)).to_have_count(2)

    reopened = await browsers.open(f"{address}health", first.context)
    await reopened.evaluate(
        "(token) => sessionStorage.setItem('veilroll /', token)", game.tokens[user]
    )
    await reopened.goto(address)
    await expect(reopened.locator(".vr-banner")).to_contain_text("Not connected yet")


async def test_signing_out_with_the_bridge_away_says_what_is_left(browsers, tmp_path):
    with BridgeProcess(tmp_path / "data", "--demo") as bridge:
        gm = await browsers.open(bridge.links[1])
        await expect(button(gm, "Ogre NPC")).to_be_visible()
    await sign_out(gm)
    await expect(gm.locator(".vr-banner")).to_contain_text("The bridge did not answer")
    assert await kept(gm, "Ogre", "veilroll / gm") == []


async def test_co_gm_signs_out_the_other_browser_that_used_the_invitation(pages, browsers):
    gm = pages.gm
    await tab(gm, "Table")
    await field(gm, "Name of a new player").fill("Deputy")
    await field(gm, "As a co-GM").check()
    await press(gm, "Invite")
    link = await field(gm, "Link for Deputy: send it to them alone").input_value()
    home, library = await browsers.open(link), await browsers.open(link)
    await press(gm.locator(".vr-line", has_text="Deputy"), "New link")
    await expect(gm.get_by_text("Their earlier link still works")).to_be_visible()
    await expect(library.get_by_role("tablist")).to_be_visible()
    await tab(home, "Table")
    await press(home, "Sign out my other browsers")
    await press(home, "Sign out my other browsers: sure?")
    await expect(home.get_by_text("Your other browsers are signed out")).to_be_visible()
    await expect(library.locator(".vr-banner")).to_contain_text("from another one")
    await expect(library.get_by_role("tablist")).to_have_count(0)
    await home.reload()
    await expect(home.get_by_role("tablist")).to_be_visible()


async def test_foundry_forgets_in_the_panel_the_chat_and_the_journal(session, browsers, link):
    gm, secrets = session.gm, ["Poison needle", "Challenge class", "a bluff"]
    prepared = await session.request("put_prepared", name="Poison needle", terms=STRENGTH)
    await gm.locator("#editor").fill(f"@Veilroll[{prepared['made_id']}]")
    await session.request("call", note="a bluff", **FIGHTER)
    await until(lambda: session.world["ChatMessage"])
    second = await enter(browsers, session.world, "gm", gm.context)
    await connected(second)
    await expect(second.locator("#chat")).to_contain_text("a bluff")
    await working(gm.locator("#chat"))
    assert await kept(gm, *secrets) == secrets
    await tab(gm, "Table")
    await sign_out(gm)
    await expect(gm.locator(".vr-banner")).to_contain_text("signed out, in every tab")
    for page in (gm, second):
        await expect(page.locator("#chat .vr-fold")).to_have_count(0)
        await expect(page.locator("#chat .vr-narration")).to_be_visible()
        assert await kept(page, *secrets, "token") == []
    assert "Poison" not in json.dumps(session.world.data)
    await paste_link(gm, link)
    await expect(gm.locator("#journal")).to_have_text("Poison needle")
    await session.request("call", ask=True, **FIGHTER)
    await expect(cards(gm)).to_have_count(2)
    await expect(session.one.locator(".vr-prompt")).to_be_visible()
