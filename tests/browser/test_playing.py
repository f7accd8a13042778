"""Players' own tries, judged posts and fights, through the screens."""

import pytest
from playwright.async_api import expect

from tests.browser.support import (
    accessible,
    button,
    cards,
    choose,
    double_click,
    field,
    picker,
    press,
    tab,
    unfold,
)
from tests.support.wire import NPC, PC

ARMS = {"Longsword": {"damage": "1d8", "bonus": 1}, "Sling": {"damage": "1d4", "style": "missile"}}
DOOR = {
    "name": "Door",
    "folder": "Crypt/Hall",
    "terms": {"kind": "search", "challenge_level": 1},
    "search": {"finds": "A hidden door."},
    "then": {"failure": {"damage": "1d4"}},
}


@pytest.fixture
def generation():
    return 14


async def playing(game, *rule_sets, **sheet):
    await game.gm.ok("configure", settings={"rule_sets": rule_sets})
    await game.sheet(weapons=ARMS, **sheet)


async def attempt(player, name):
    await tab(player, "Sheet")
    await press(player, name)


def tries(gm):
    return gm.locator(".vr-try")


async def test_try_lands_in_the_queue_with_its_odds_and_one_key_rolls_it(pages, game):
    gm, owner = pages.gm, pages.owner
    await playing(game, "attribute_checks", **{"class": "Rogue"})
    await owner.set_viewport_size({"width": 390, "height": 844})
    await tab(owner, "Sheet")
    await accessible(owner)
    await double_click(owner, button(owner, "Strength 16"))
    await attempt(owner, "Poison")
    await attempt(owner, "Longsword +1, 1d8")
    await expect(tries(gm)).to_have_count(3)
    await expect(tries(gm).first).to_contain_text("80%")
    await field(tries(gm).first, "Challenge level").fill("4")
    await expect(tries(gm).first).to_contain_text("60%")
    await accessible(gm)
    game.dice.script(9)
    for _ in range(2):
        await gm.keyboard.press("Alt+Enter")
    await expect(cards(pages.other).locator(".vr-narration")).to_have_text(["Fighter manages it."])
    await expect(tries(gm)).to_have_count(2)
    await gm.reload()
    await press(tries(gm).first, "Decline")
    await expect(owner.locator(".vr-attention").first).to_contain_text("The GM declined.")
    await press(tries(gm), "Roll")
    await expect(gm.get_by_role("alert")).to_contain_text("Pick whom they attack.")
    await press(tries(gm), "Ogre NPC")
    game.dice.script(20, 3)
    await press(tries(gm), "Roll")
    await expect(cards(gm).first).to_contain_text("Longsword → Ogre · 5 damage")
    await attempt(owner, "Sling 1d4")
    await expect(button(tries(gm), "Ogre NPC")).to_have_attribute("aria-pressed", "true")
    await field(tries(gm), "Modifier").fill("+30")
    await field(tries(gm), "Modifier").press("Enter")
    await expect(cards(gm).first).to_contain_text("Sling → Ogre")


async def test_try_is_rolled_no_higher_than_the_gms_level_and_takes_none_of_their_words(
    pages, game
):
    gm = pages.gm
    await choose(gm, "luck", "Fighter")
    await unfold(gm, "Label, narration and note")
    await field(gm, "Label that players see").fill("The curse stirs")
    await gm.get_by_role("radio", name="Blind").check()
    await attempt(pages.owner, "Strength 16")
    await expect(tries(gm)).to_contain_text("Blind")
    await press(tries(gm), "Roll")
    await expect(cards(pages.other)).to_contain_text("Only the GM knows")
    await expect(cards(pages.other)).to_contain_text("Strength check")
    await expect(field(gm, "Label that players see")).to_have_value("The curse stirs")


async def test_self_serve_search_costs_the_gm_no_press(pages, game):
    gm, owner = pages.gm, pages.owner
    await playing(game, "attribute_checks")
    await game.gm.ok("put_prepared", **DOOR)
    await field(gm, "Where the party is").select_option("Crypt/Hall")
    await attempt(owner, "Search")
    await expect(tries(gm)).to_contain_text("Crypt/Hall · Door · Finds: A hidden door.")
    await press(owner, "Withdraw")
    await field(gm, "Self-serve searches").click()
    await expect(field(gm, "Self-serve searches")).to_be_checked()
    game.dice.script(1)
    await attempt(owner, "Search")
    await expect(cards(owner).first).to_contain_text("Fighter takes a careful look.")
    await expect(cards(gm).first).to_contain_text("Waiting to follow: 1d4 damage")
    await attempt(owner, "Search")
    await expect(owner.get_by_role("alert")).to_contain_text("has tried that here already")
    game.dice.script(3)
    await double_click(gm, button(gm, "Let it follow"))
    await expect(button(gm, "Apply −3 hit points to Fighter")).to_be_visible()
    await press(gm, "Grant another try")
    await expect(button(gm, "Grant another try")).to_have_count(0)
    game.dice.script(20)
    await attempt(owner, "Search")
    await expect(cards(pages.other).first).to_contain_text("A hidden door.")
    assert "Crypt" not in str(owner.received)


async def test_player_types_their_own_sheet(pages, game):
    gm, owner = pages.gm, pages.owner
    await playing(game, "percentile")
    await tab(owner, "Sheet")
    await expect(owner.get_by_text("Edit this sheet")).to_have_count(0)
    await tab(gm, "Table")
    await field(gm, "Players may edit their own sheets on the page").check()
    await press(gm, "Save the rules")
    await unfold(owner, "Edit this sheet")
    weapons = owner.get_by_role("group", name="Weapons")
    await weapons.get_by_role("button", name="Remove").last.click()
    await press(weapons, "Add a row")
    await owner.keyboard.type("Axe")
    await weapons.get_by_label("Damage").last.fill("1d")
    await weapons.get_by_label("Strike chance").last.fill("55%")
    await press(owner, "Save")
    await expect(weapons.get_by_role("alert")).to_contain_text("cannot be rolled")
    await accessible(owner)
    await weapons.get_by_label("Damage").last.fill("1d10")
    await press(owner, "Save")
    await expect(owner.get_by_role("group", name="Strike").get_by_role("button")).to_have_text(
        ["Longsword +1, 1d8", "Axe 55%, 1d10"]
    )
    await game.call({"kind": "remember"})
    await tab(gm, "Call")
    await expect(cards(gm).first).to_contain_text("Axe (weapons): blank → damage 1d10")


async def test_posted_strike_takes_three_presses(pages, game):
    gm, owner = pages.gm, pages.owner
    await playing(game, "percentile")
    game.dice.script(7, 42, 4)
    text = (
        "**For the *king*!** <b>2*3*4</b>\nInitiative [init+1], _Base SC 85 [roll]_, Damage [1d8+3]"
    )
    await field(owner, "Post or proposal").fill(text)
    await press(owner, "Post")
    post = cards(pages.other).first
    await expect(post.locator(".vr-title")).to_have_text("Fighter")
    await expect(post.locator(".vr-prose > strong")).to_have_text("For the king!")
    await expect(post.locator("em")).to_have_text(["king", "Base SC 85 roll: [42] = 42"])
    await expect(post).to_contain_text("<b>2*3*4</b>")
    await expect(button(pages.other, "Judge as…")).to_have_count(0)

    await press(gm, "Judge as…")
    await gm.get_by_role("group", name="Against").get_by_role("button", name="Ogre").click()
    await expect(gm.locator(".vr-odds")).to_contain_text("65%")
    await accessible(gm)
    await double_click(gm, button(gm, "Roll now"))
    await expect(cards(gm).first).to_contain_text("From the post")
    await expect(cards(gm).first).to_contain_text("→ Ogre · 5 damage")
    await expect(cards(gm)).to_have_count(2)
    await expect(button(gm, "Judge as…")).to_have_count(0)
    await expect(gm.locator(".vr-origin")).to_have_count(0)
    await cards(gm).first.get_by_text("Reveal, reword or void").click()
    await press(gm, "Void")
    await press(gm, "Void: sure?")
    await press(gm, "Judge as…")
    await expect(field(gm, "Opponent")).to_have_value("npc")
    await gm.get_by_role("group", name="Who").get_by_role("button", name="Fighter").click()
    await expect(gm.locator(".vr-origin")).to_have_count(0)


async def test_fight_is_one_call_one_apply_and_one_press_to_repeat(pages, game):
    gm = pages.gm
    await playing(game, "characteristic_saves", hit_points=5)
    await game.gm.ok("put_character", character=PC | {"id": "elf", "name": "Elf"})
    for n in range(3):
        goblin = {"id": f"g{n}", "name": "Goblin", "hit_dice": 1, "scores": {}, "weapons": ARMS}
        await game.gm.ok("put_character", character=NPC | goblin)
    await choose(gm, "melee", "Goblin 1", "Goblin 2", "Goblin 3")
    await gm.get_by_role("group", name="Against").get_by_role("button", name="Fighter").click()
    await field(gm, "Opponent of Goblin 2").select_option("elf")
    await field(gm, "Weapon of Goblin 2").select_option("Sling")
    await accessible(gm)
    game.dice.script(20, 8, 20, 2, 1)
    await press(gm, "Roll now")
    await press(gm, "Apply all")
    await expect(cards(gm).first.locator(".vr-blow > span:first-child")).to_have_text(
        [
            "Longsword → Fighter · 8 damage · hit points left: −3",
            "Sling → Elf · 2 damage · hit points left: 18",
            "Longsword → Fighter",
        ]
    )
    await expect(cards(gm).first.locator("[data-down]")).to_have_count(1)
    await game.gm.ok("edit_character", character="g0", sheet={"hit_points": 0})
    await gm.reload()
    await double_click(gm, button(gm, "Attack again"))
    await expect(cards(gm)).to_have_count(2)
    await expect(cards(gm).first.locator(".vr-check")).to_have_count(2)
    await press(cards(gm).last, "Constitution loss…")
    await expect(field(gm, "Points taken")).to_have_value("3")
    await expect(gm.locator(".vr-odds")).to_contain_text("Fighter")
    await expect(cards(pages.other)).to_have_count(0)


async def test_picking_a_weapon_fills_the_attack(pages, game):
    gm = pages.gm
    await playing(game, "attribute_checks")
    await choose(gm, "sling", "Fighter")
    await expect(field(gm, "Damage, such as 1d8")).to_have_attribute("placeholder", "1d4")
    await field(gm, "Damage, such as 1d8").fill("9d9")
    await field(gm, "Weapon").select_option("Longsword")
    await expect(field(gm, "Damage, such as 1d8")).to_have_value("")
    await expect(picker(gm)).to_have_value("Melee · Attack")


@pytest.mark.parametrize(
    ("document", "change", "words"),
    [
        ("Token", {}, "lands on Merchant."),
        ("Token", {"hidden": True}, "lands."),
        ("Actor", {"statuses": ["invisible"]}, "lands."),
    ],
)
async def test_default_words_name_only_a_token_in_sight(session, bridge, document, change, words):
    gm = session.gm
    for token in ("spy", "fighter"):
        await gm.locator(f"#token-{token}").dispatch_event("click")
        await expect(gm.locator(".vr-chip[aria-pressed=true]")).to_have_count(1)
    await choose(gm, "melee")
    await gm.get_by_role("group", name="Against").get_by_role("button", name="Merchant").click()
    await gm.evaluate("([type, change]) => write(type, 'spy', change)", [document, change])
    bridge.dice.script(20)
    await press(gm, "Roll now")
    await expect(session.two.locator("#chat .vr-narration")).to_have_text(
        f"Fighter's attack {words}"
    )


async def test_foundrys_chat_keeps_emphasis_and_offers_judging(session, bridge):
    gm, one = session.gm, session.one
    await one.locator("#token-fighter").click()
    typed = "<p>I <strong>heave </strong>at it</p><p><em>[1d<b>20</b>]</em></p>"
    bridge.dice.script(17)
    await one.evaluate(
        "(html) => Hooks.call('chatMessage', {}, html, { speaker: { token: 'fighter' } })", typed
    )
    post = session.two.locator("#chat .vr-card")
    await expect(post.locator(".vr-prose > strong")).to_have_text("heave")
    await expect(post.locator("em .vr-roll strong")).to_have_text("17")
    await expect(post.locator(".vr-title")).to_have_text("Fighter")
    assert "Judge" not in str(session.world["ChatMessage"])
    await press(gm.locator("#chat"), "Judge as…")
    await expect(gm.locator(".vr-origin")).to_contain_text("With the dice of Fighter's post")
    await press(gm, "Compact bar")
    await session.request(
        "call", characters=["Actor.knight"], terms={"kind": "attack", "armour_class": 1}
    )
    await press(one.locator("#controls"), "Veilroll")
    await attempt(one, "Strength 16")
    await expect(tries(gm)).to_contain_text("80%")
    await gm.keyboard.press("Alt+Enter")
    await expect(tries(gm)).to_have_count(0)
