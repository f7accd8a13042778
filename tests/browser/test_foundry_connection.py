"""The relay, the steward and the connection test, in the Foundry stand-in."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.browser.seats import connected, enter, paired, paste_link, say, until
from tests.browser.stand_in.server import World
from tests.browser.support import cards, certificate, chromium, field, press, tab
from tests.browser.test_foundry_secrecy import FIGHTER
from tests.browser.worlds import crusade
from veilroll.messages import decode

# It fails both ways of reaching the bridge, and gives no reason.
AS_SAFARI = """
  Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
  const [Socket, get] = [WebSocket, fetch];
  const blocked = (url) => `${url}`.replace(/^(ws|http):\\/\\/127.0.0.1/, "$1s://nowhere.invalid");
  globalThis.WebSocket = class extends Socket { constructor(url) { super(blocked(url)); } };
  globalThis.fetch = (url, options) => get(blocked(url), options);
"""


@pytest.mark.parametrize("second", ["tab", "co-GM"])
async def test_steward_hands_over_with_a_roll_in_flight(session, browsers, link, second):
    world, one = session.world, session.one
    if second == "tab":
        heir = await enter(browsers, world, "gm", session.gm.context)
        await connected(heir)
    else:
        heir = await paired(browsers, world, link, "co")
    await session.request("call", **FIGHTER)
    await expect(heir.locator("#chat li")).to_have_count(1)
    await session.request("call", ask=True, **FIGHTER)
    await expect(one.locator(".vr-prompt")).to_be_visible()

    # The roll reaches the bridge, but nothing of the answer reaches the player.
    world.lose = lambda sender, data: data["kind"] == "frame"
    await press(one, "Roll Strength check for Fighter")
    await expect(heir.locator("#chat li")).to_have_count(2)
    world.lose = lambda sender, data: False
    await session.gm.close()
    await expect(one.locator(".vr-prompt")).to_have_count(0)
    await say(one, "[d6]")
    await expect(cards(one)).to_have_count(3)
    await until(lambda: len(world["ChatMessage"]) == 3)
    await expect(one.get_by_role("alert")).to_have_count(0)


async def test_player_is_told_when_no_gm_relays(session, browsers):
    one, profile = session.one, session.gm.context
    await session.request("call", ask=True, **FIGHTER)
    await expect(one.locator(".vr-prompt")).to_be_visible()
    await session.gm.close()
    await expect(one.locator(".vr-banner")).to_contain_text("No GM is connected")
    await say(one, "lost? [d6]")
    await expect(field(one, "Post or proposal")).to_have_value("lost? [d6]")
    await enter(browsers, session.world, "gm", profile)
    await expect(one.locator(".vr-banner")).to_be_hidden()
    await one.reload()
    await press(one, "Roll Strength check for Fighter")
    await expect(one.locator("#chat .vr-narration")).to_be_visible()


async def test_token_is_tied_to_the_world_and_the_user(session, browsers, link):
    world, profile = session.world, session.gm.context
    (pairing,) = (await session.gm.evaluate("game.settings.get('veilroll', 'pairings')")).values()
    assert not [t for t in (link.split("=")[1], pairing["token"]) if t in json.dumps(world.data)]
    for user, world.data["id"] in (("co", "world"), ("gm", "another")):
        page = await enter(browsers, world, user, profile)
        await press(page.locator("#controls"), "Veilroll")
        await expect(page.locator(".vr-banner")).to_contain_text("Not connected yet")


async def test_refused_token_stops_the_retries(session, bridge):
    gm = session.gm
    await (await bridge.gm()).request("revoke", user="gm", role="gm")
    await expect(gm.locator(".vr-banner")).to_contain_text("turned this browser away")
    tries = len(gm.urls)
    await asyncio.sleep(1)
    assert len(gm.urls) == tries
    await expect(session.one.locator("#chat")).to_be_empty()


async def test_connection_test_names_wrong_token_version_and_role(
    browsers, world, bridge, link, monkeypatch
):
    async def pasted(text):
        await paste_link(gm, text)
        return gm.get_by_role("alert")

    world.data["moduleVersion"] = "0.0.1"
    gm = await enter(browsers, world, "gm")
    address = link.split("=")[0]
    await expect(await pasted("nonsense")).to_contain_text("not a Veilroll link")
    await expect(await pasted(f"{address}=abc123")).to_contain_text("does not know that sign-in.")
    invited = await (await bridge.gm()).invite("someone")
    await expect(await pasted(f"{address}={invited}")).to_contain_text("a player's link")
    with monkeypatch.context() as patch:
        patch.setattr(decode, "PROTOCOL", 2)
        await expect(await pasted(link)).to_contain_text("differ")
    await paste_link(gm, link)
    await expect(gm.locator(".vr-banner")).to_contain_text("(version 0.0.1)")


@pytest.mark.parametrize(
    ("https", "public", "host", "cause"),
    [
        (True, False, "bridge.test", "forbids a plain ws://"),
        (True, True, "127.0.0.1", "Allow local network access"),
        (False, True, "127.0.0.1", "plain-http page on a public address"),
    ],
)
async def test_connection_test_names_a_browsers_block(link, tmp_path, https, public, host, cause):
    async with World(14, **crusade()).served(certificate(tmp_path) if https else None) as world:
        as_public = [f"--ip-address-space-overrides=127.0.0.1:{world.port}=public"] * public
        async with chromium(*as_public) as browsers:
            gm = await enter(browsers, world, "gm")
            await paste_link(gm, link.replace("127.0.0.1", host))
            await expect(gm.get_by_role("alert")).to_contain_text(cause, timeout=30_000)


async def test_safari_on_https_is_told_the_true_cause(browsers, link, tmp_path):
    async with World(14, **crusade()).served(certificate(tmp_path)) as world:
        gm = await enter(browsers, world, "gm")
        await gm.add_init_script(AS_SAFARI)
        await gm.reload()
        await paste_link(gm, link)
        await expect(gm.get_by_role("alert")).to_contain_text("Safari does not let")


async def test_unpaired_gm_is_greeted_once_and_finds_the_menu(browsers, world):
    gm, one = [await enter(browsers, world, user) for user in ("gm", "one")]
    await expect(field(gm, "Link")).to_be_visible()
    await expect(gm.locator("input[type=password]")).to_have_count(0)
    await gm.reload()
    await gm.locator("#menus button").wait_for()
    for page in (gm, one):
        await expect(page.locator("#veilroll")).to_have_count(0)
    await gm.locator("#menus button").click()
    await expect(field(gm, "Link")).to_be_visible()


async def test_gm_at_another_table_does_not_serve_the_world(session, browsers, bridge):
    elsewhere = f"http://127.0.0.1:{bridge.port}/#token={await bridge.token(table='other')}"
    other = await paired(browsers, session.world, elsewhere, "co")
    await expect(other.locator(".vr-banner")).to_contain_text("another Veilroll table")
    for count, text in enumerate(("first [d6]", "second [d6]"), 1):
        await say(session.one, text)
        await expect(cards(session.gm)).to_have_count(count)
    await expect(cards(other)).to_have_count(0)

    await press(other, "Make my table this world's")
    await expect(session.gm.locator(".vr-banner")).to_contain_text("another Veilroll table")
    await other.locator(".vr-chip", has_text="Knight").wait_for()
    await connected(session.one)
    await say(session.one, "third [d6]")
    await expect(cards(other)).to_have_count(1)
    await expect(cards(session.gm)).to_have_count(2)


async def test_co_gm_is_warned_when_alone_and_unpaired_and_posts_by_name(session, browsers, link):
    other = await enter(browsers, session.world, "co")
    await session.gm.close()
    await expect(other.locator("#notifications")).to_contain_text("you are the only GM here")
    await paste_link(other, link)
    await connected(other)
    await say(other, "mine [d6]")
    await expect(session.one.locator("#chat .vr-card")).to_contain_text("Co-GM")


async def test_gm_confirms_what_is_assumed_of_foundry(session, link):
    gm, findings = session.gm, session.gm.locator(".vr-findings dd")
    await tab(gm, "Table")
    await press(gm, "Test the connection")
    await expect(gm.get_by_text("All is well")).to_be_visible()
    await say(gm, "[d6*2--1*3]")
    await gm.locator("#token-fighter").click()
    await tab(gm, "Table")
    await press(gm, "Run the checks")
    await expect(findings).to_contain_text(["Confirmed."] * 17)
    await expect(findings.filter(has_text="FAILED")).to_have_count(0)
    await press(gm, "Copy the report")
    report = await gm.locator("#notifications li").last.inner_text()
    assert "castles-and-crusades 1.0" in report
    secrets = [link.split("=")[1], "127.0.0.1", "Fighter", "Assassin", "Player One"]
    assert not [secret for secret in secrets if secret in report]

    session.world.honours_recipients = False
    for actor in session.world["Actor"]:
        session.world.write("Actor", actor, {"system.armorClass": {}})
    await press(gm, "Run the checks")
    await expect(findings.first).to_contain_text("FAILED")
    await expect(findings.filter(has_text="Not found")).to_have_text("Not found: armorClass.value")
