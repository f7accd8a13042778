"""A seeded walk of real presses. Players are never sent more than the GM's screen showed."""

import random

import pytest
from playwright.async_api import expect

from tests.browser.support import button, cards, choose, double_click, field, unfold
from tests.support.wire import PC, STRENGTH
from veilroll.rules.fields import LEVELS

SEARCHES = ["str", "poison save", "service", "vault", "shrine", "spot", "flat"]
ON_SCREEN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const ticks = all(".vr-actions .vr-tick:has(:checked)").map((tick) => tick.textContent);
  const names = all(".vr-chip[aria-pressed=true] > span:not(.vr-portrait)");
  const boxes = all("[data-name^='call narration'], [data-name='call label']");
  return {
    level: document.querySelector(".vr-ladder label:has(:checked)").dataset.level,
    owners: ticks.includes("Owners only"),
    npcs: ticks.includes("NPCs too") || ticks.includes("Tell players"),
    who: names.map((name) => name.textContent),
    words: boxes.map(({ value }) => value).join(" "),
  };
}"""


class Walk:
    def __init__(self, gm, game, seed):
        self.gm, self.game, self.random = gm, game, random.Random(seed)
        self.written = []
        self.told = 0

    async def press(self, control):
        if not await control.count() or not await control.is_enabled():
            return
        if self.random.random() < 0.3:
            await double_click(self.gm, control, gap=0.03)
        else:
            await control.click()
        await self.gm.mouse.move(0, 0)

    async def pick_someone(self):
        name = self.random.choice(["Fighter", "Elf", "Ogre NPC", "Whole party"])
        await self.press(button(self.gm, name))

    async def search(self):
        await choose(self.gm, self.random.choice(SEARCHES))

    async def set_level(self):
        await self.press(field(self.gm, self.random.choice(LEVELS[1:]).title()))

    async def tick(self):
        await self.press(field(self.gm, self.random.choice(["Owners only", "NPCs too"])))

    async def write(self):
        self.written.append(words := f"Words-{len(self.written)}.")
        boxes = ["Label that players see", "Same words whatever happens", "Narration: Failure"]
        if await (box := field(self.gm, self.random.choice(boxes))).count():
            await box.fill(words)

    async def reload(self):
        await self.gm.reload()
        await unfold(self.gm, "Label, narration")
        await expect(cards(self.gm).first).to_be_visible()
        await button(self.gm, "Whole party").click()

    async def call_again(self):
        card = cards(self.gm).first
        await self.press(card.locator("details:not([open]) > summary").last)
        await self.press(button(card, "Call again"))

    async def change_the_default(self):
        await self.game.gm.ok("configure", settings={"disclosure": self.random.choice(LEVELS)})
        await self.gm.wait_for_timeout(30)

    async def call(self):
        for wire in (self.game.owner, self.game.other):
            assert await wire.checks() == [], "told with no press"
        shown = await self.gm.evaluate(ON_SCREEN)
        await self.press(button(self.gm, self.random.choice(["Roll now", "Ask players to roll"])))
        await expect(self.gm.locator("[aria-busy]")).to_have_count(0)
        for check in (await self.game.state())["waiting"]:
            await self.game.gm.ok("roll", check=check["id"])
        for wire, own in ((self.game.owner, "Fighter"), (self.game.other, "Elf")):
            views = await wire.checks()
            assert len({view["group_id"] for view in views}) <= 1, "called twice"
            for view in views:
                self.judge(view, shown, own)

    def judge(self, view, shown, own):
        self.told += 1
        assert LEVELS.index(view["view"]) <= LEVELS.index(shown["level"])
        assert view["name"] in (shown["who"] or [""])
        assert view["name"] == own or not shown["owners"]
        assert view["name"] in ("Fighter", "Elf") or shown["npcs"]
        sent = f"{view['label']} {view.get('narration')}"
        assert [
            words for words in self.written if words in sent and words not in shown["words"]
        ] == []


@pytest.mark.parametrize("seed", [1, 2])
async def test_players_get_no_more_than_the_screen_showed(pages, game, seed):
    await pages.owner.close()
    await pages.other.close()
    await game.gm.ok(
        "put_character", character=PC | {"id": "elf", "name": "Elf", "owners": ["other"]}
    )
    walk = Walk(pages.gm, game, seed)
    walk.written += ["Vault-words.", "Shrine-words."]
    plans = {
        "Vault": {"disclosure": "open"},
        "Shrine": {"disclosure": "blind", "audience": "owners"},
    }
    for name, reach in plans.items():
        await game.gm.ok("put_prepared", name=name, terms=STRENGTH, label=f"{name}-words.", **reach)
    await game.call(disclosure="secret")
    await walk.reload()
    weights = {
        walk.call: 7,
        walk.pick_someone: 3,
        walk.search: 4,
        walk.set_level: 4,
        walk.tick: 3,
        walk.write: 3,
        walk.call_again: 2,
        walk.reload: 1,
        walk.change_the_default: 1,
    }
    for step in walk.random.choices(list(weights), list(weights.values()), k=90):
        await step()
    assert walk.told > 10
