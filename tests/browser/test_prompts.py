"""What a player is shown before and after a roll."""

from playwright.async_api import expect

from tests.browser.support import cards, field, press, tab
from tests.support.wire import STRENGTH

COUNT_CHIMES = """() => {
  const start = OscillatorNode.prototype.start;
  globalThis.notes = 0;
  OscillatorNode.prototype.start = function (...given) { notes++; start.apply(this, given); };
}"""


async def test_prompt_says_prime_only_if_the_label_or_the_level_would(pages, game):
    wisdom = STRENGTH | {"attribute": "wis"}
    await game.call(STRENGTH, ask=True)
    await game.call(wisdom, ask=True)
    await game.call(STRENGTH, ask=True, label="Careful")
    await game.call(STRENGTH, ask=True, label="Careful", disclosure="total")
    await game.call(wisdom, ask=True, label="Strength check")
    await expect(pages.owner.locator(".vr-prompt small")).to_have_text(
        ["Fighter Prime", "Fighter Not prime", "Fighter", "Fighter Prime", "Fighter Prime"]
    )


async def test_old_prompt_changes_the_title_chimes_and_brings_its_result_up(pages, game):
    owner = pages.owner
    await owner.evaluate(COUNT_CHIMES)
    await game.call(ask=True, label="Long ago")
    await expect(owner).to_have_title("(1) Roll! · Veilroll")
    await expect(pages.other).to_have_title("Veilroll")
    for _ in range(35):
        await game.gm.ok("call", characters=["pc"], terms=STRENGTH)
    assert await owner.evaluate("notes") == 0
    await field(owner, "Chime").check()
    sample = await owner.evaluate("notes")
    check = await game.call(ask=True)
    await owner.wait_for_function("(sample) => notes === 2 * sample", arg=sample)
    await game.gm.ok("cancel", check=check["id"])
    await owner.reload()
    await expect(field(owner, "Chime")).to_be_checked()
    await tab(owner, "Sheet")
    await press(owner, "Roll Long ago for Fighter")
    await expect(
        cards(owner).filter(has_text="Long ago").locator(".vr-narration")
    ).to_be_in_viewport()
    await expect(owner).to_have_title("Veilroll")


async def test_sheet_shows_scopes_and_attunements_as_they_were_told(pages, game):
    gm, sheet = pages.gm, pages.owner.locator(".vr-sheet")
    blessing = {"name": "Blessed", "value": 1, "secret": False, "kinds": ["strike"]}
    await game.gm.ok("put_modifier", character="pc", modifier=blessing)
    await game.gm.ok("put_fact", fact={"fact": "item", "item": "Ring", "days": 7})
    await game.gm.ok("begin_attunement", character="pc", item="Ring")
    await tab(pages.owner, "Sheet")
    await expect(sheet).to_contain_text("Blessed · Strike+1")
    await expect(sheet).not_to_contain_text("Ring")
    await tab(gm, "Memory")
    await press(gm, "Tell the player: “Attuning: 7 days to go”")
    await press(gm, "Next day")
    await expect(sheet).to_contain_text("AttunementsRingAttuning: 6 days to go")
    await press(gm, "Take off the sheet")
    await expect(sheet).not_to_contain_text("Ring")
