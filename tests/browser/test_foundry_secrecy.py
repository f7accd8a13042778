"""What reaches a player's browser in the Foundry stand-in."""

import json
import re

from playwright.async_api import expect

from tests.browser.seats import Session, say
from tests.browser.support import accessible, cards, choose, field, press, unfold, working
from tests.support.process import BridgeProcess

FIGHTER = {"characters": ["Actor.fighter"], "terms": {"kind": "attribute", "attribute": "str"}}
EVERYTHING_STORED = """async () => JSON.stringify([
  document.documentElement.outerHTML, { ...localStorage }, { ...sessionStorage }, document.cookie,
])"""


async def test_challenge_class_never_reaches_a_player(browsers, world, tmp_path):
    with BridgeProcess(tmp_path / "data") as bridge:
        session = await Session.start(
            browsers, world, f"  Your table, as the GM:  {bridge.links[0]} "
        )
        gm, one, two = session.gm, session.one, session.two
        assert not await one.evaluate("isSecureContext")
        await gm.locator("#token-fighter").click()
        await expect(gm.locator(".vr-chip[aria-pressed=true]")).to_have_text("Fighter")
        await choose(gm, "strength")
        await field(gm, "Challenge level").fill("761")
        await unfold(gm, "Label, narration")
        await field(gm, "Narration: Success").fill("unspoken words")
        await field(gm, "Narration: Failure").fill("The door holds.")
        await field(gm, "Note, for you alone").fill("unspoken note")
        await press(gm, "Ask players to roll")
        await accessible(one, "#veilroll")
        await press(one, "Roll Strength check for Fighter")

        for detail in (cards(gm), gm.locator("#chat .vr-card")):
            await expect(await working(detail)).to_contain_text(
                "Challenge level+761Challenge class773"
            )
        await accessible(gm, "#veilroll")
        (token,) = [
            paired["token"]
            for paired in await gm.evaluate(
                "Object.values(game.settings.get('veilroll', 'pairings'))"
            )
        ]
        secret = re.compile(
            rf"(?<![\w.])(761|773)(?!\w)|unspoken|failure|challenge|{token}", re.IGNORECASE
        )
        assert secret.search("".join(gm.received))
        for page in (one, two):
            await expect(page.locator("#chat .vr-narration")).to_have_text("The door holds.")
            await page.reload()
            await press(page.locator("#controls"), "Veilroll")
            await expect(cards(page)).to_contain_text("The door holds.")
            stored = await page.context.storage_state(indexed_db=True)
            had = "\n".join(
                [*page.received, await page.evaluate(EVERYTHING_STORED), json.dumps(stored)]
            )
            assert not secret.findall(re.sub(r"\d\.\d{3}Z", "", had))
            assert not [url for url in page.urls if f":{bridge.port}" in url]
        assert "can_roll" not in "".join(two.received)


async def test_hidden_checks_make_no_document_message_or_animation(session):
    gm, one, two = session.gm, session.one, session.two
    mode = "messageMode" if session.world["generation"] >= 14 else "rollMode"
    await gm.evaluate("(mode) => game.settings.set('core', mode, 'blind')", mode)
    await gm.locator("#token-chief").click()
    await expect(gm.locator(".vr-chip[aria-pressed=true]")).to_contain_text("Ogre chief")
    two.received.clear()
    await session.request("call", disclosure="secret", **FIGHTER)
    await session.request("call", disclosure="open", audience="owners", **FIGHTER)
    await press(gm, "Roll now")
    await expect(cards(gm)).to_have_count(3)
    await expect(cards(one)).to_contain_text("Owners only")
    await say(gm, "marker")
    await expect(two.locator("#chat li")).to_have_count(1)
    assert ["marker" in frame for frame in two.received] == [True]
    assert [len(await page.evaluate("game.dice3d.shown")) for page in (gm, one, two)] == [3, 1, 0]


async def test_player_cannot_pass_as_the_gm_or_another_player(session):
    gm, one, two = session.gm, session.one, session.two
    (check,) = (await session.request("call", ask=True, **FIGHTER))["checks"]
    (waiting,) = (await session.request("look", check=check))["checks"]
    view = {
        "view": "narrative",
        "id": check,
        "group_id": waiting["group_id"],
        "at": 0,
        "name": "Fighter",
        "label": "L",
        "status": "rolled",
        "narration": "forged",
    }
    hello = {"type": "hello", "protocol": 1, "as": "one"}
    await two.evaluate(
        """async ([view, hello]) => {
          const emit = (data) => game.socket.emit("module.veilroll", { ...data, sender: "one" });
          emit({ kind: "frame", frame: { type: "check", check: view } });
          emit({ kind: "request", frame: { type: "roll", id: "1", check: view.id } });
          const flags = { veilroll: { entry: JSON.stringify(view) } };
          const content = '<div class="veilroll"><article class="vr-card">forged</article></div>';
          const speaker = { alias: "Veilroll" };
          const _id = view.group_id;
          await ChatMessage.create({ _id, content, flags, speaker }, { keepId: true });
          emit({ kind: "request", frame: hello });
        }""",
        [view, hello],
    )
    for page in (gm, one):
        await expect(page.locator("#chat")).to_contain_text(
            "Not from Veilroll: Player Two wrote this."
        )
        await expect(page.locator("#chat .vr-card, .veilroll-message")).to_have_count(0)
    await expect(cards(one)).to_contain_text("Waiting")
    await press(one, "Roll Strength check for Fighter")
    await expect(one.locator(".veilroll-message .vr-card")).to_have_count(1)
    assert [message["author"] for message in session.world["ChatMessage"].values()] == ["gm"]
