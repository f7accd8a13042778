"""Whatever is typed in any field of any form, the answer is in the screen's words, beside it."""

import re

from playwright.async_api import expect

from tests.browser.support import button, choose, field, press, tab, unfold
from tests.support.kinds import NUMBERS, turn_everything_on

WIRE = re.compile(
    r"\w_\w|`|\$\.|\b[a-z]+\.[a-z]+\b|\b(int|float|str|null|bool|Expected|undefined)\b|[0-9a-f]{16}"
)
BAD = ["1.5", "99999999", "x" * 5000]

# Types into each box in turn, and gives what the screen then says, and whether beside that box.
TRY_EACH = """async ([within, saving, bad]) => {
  const { draw } = await import("./module/scripts/ui/screen.js");
  const settle = async () => {
    do { await new Promise((done) => setTimeout(done)); draw(); }
    while (unanswered.size || within.querySelector("[aria-busy]") || within.ariaBusy);
  };
  const type = async (box, text) => {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    await settle();
    await settle();
  };
  const said = [];
  const boxes = () => within.querySelectorAll("input[type=text]:not([role]), textarea");
  for (const place of boxes().keys()) {
    const box = boxes()[place];
    const [before, label] = [box.value, box.labels[0].textContent];
    for (const text of label === "Name" ? bad.slice(-1) : bad) {
      await type(box, text.slice(0, box.maxLength > 0 ? box.maxLength : undefined));
      saving?.click();
      await settle();
      await settle();
      const beside = document.querySelector(".vr-fault");
      const other = document.querySelector("[role=alert], .vr-odds .vr-warning");
      const near = beside?.closest(".vr-field, fieldset").contains(box) ?? false;
      const message = (beside ?? other)?.textContent;
      if (message) said.push({ label, text: text.slice(0, 9), near, message });
    }
    await type(box, before);
  }
  return said;
}"""
COUNT_REQUESTS = """() => {
  const send = WebSocket.prototype.send;
  globalThis.unanswered = new Set();
  const answered = ({ data }) => unanswered.delete(JSON.parse(data).id);
  WebSocket.prototype.send = function (text) {
    this.addEventListener("message", answered);
    unanswered.add(JSON.parse(text).id);
    send.call(this, text);
  };
}"""


async def refusals(within, saving=None):
    for _ in range(5):
        for summary in await within.locator("details:not([open]) > summary").element_handles():
            await summary.dispatch_event("click")
    handles = [await within.element_handle(), saving and await saving.element_handle()]
    said = await within.page.evaluate(TRY_EACH, [*handles, BAD])
    assert [each for each in said if WIRE.search(re.sub("x{9,}", "", each["message"]))] == []
    return said


def misplaced(said):
    """A message that starts with a field's name belongs beside that field."""
    return [each for each in said if each["message"].startswith("“") and not each["near"]]


async def test_every_field_of_every_kind(pages, game):
    gm, said = pages.gm, []
    await game.sheet(**{"class": "rogue"}, numbers=NUMBERS)
    await turn_everything_on(game.gm)
    await gm.evaluate(COUNT_REQUESTS)
    await press(gm, "Whole party")
    await unfold(gm, "More options")
    kinds = (await game.state())["info"]["catalogue"]["kinds"]
    for kind in kinds:
        await choose(gm, kind["title"])
        for needed in (f for f in kind["fields"] if f.get("required")):
            control = field(gm, needed["label"])
            if await control.count() and not await control.input_value():
                await (
                    control.select_option(index=2)
                    if needed["widget"] == "character"
                    else control.fill("5")
                )
        said += await refusals(gm.locator(".vr-call section", has_text="Check").nth(0))
        said += await refusals(gm.locator(".vr-call details", has_text="More options"))
    assert misplaced(said) == []
    numbers = {
        f["label"] for kind in kinds for f in kind["fields"] if f["widget"] in ("number", "slider")
    }
    assert numbers - {each["label"] for each in said if each["near"]} == set()


async def test_every_field_of_the_other_forms(pages, game):
    gm = pages.gm
    await turn_everything_on(game.gm)
    await gm.evaluate(COUNT_REQUESTS)
    await choose(gm, "str", "Fighter")
    for fold in ("Label, narration", "More options"):
        await unfold(gm, fold)
    said = await refusals(
        gm.locator(".vr-call details", has_text="Label, narration"), button(gm, "Roll now")
    )
    said += await refusals(
        gm.locator(".vr-call details", has_text="More options"), button(gm, "Roll now")
    )
    await tab(gm, "Characters")
    await press(gm, "Fighter")
    await field(gm, "Blessing, wound or the like").fill("Curse")
    await field(gm, "Plus or minus").fill("much")
    await press(gm, "Add")
    await expect(gm.locator(".vr-fault")).to_contain_text("“Plus or minus” must be a number")
    said += await refusals(gm.locator("[data-form=sheet]"), button(gm, "Save"))
    await tab(gm, "Table")
    said += await refusals(gm.locator("[data-form=rules]"), button(gm, "Save the rules"))
    said += await refusals(gm.locator("[data-form=table]"), button(gm, "Save the wording"))
    await tab(gm, "Memory")
    for form in (await game.state())["info"]["catalogue"]["facts"]:
        await field(gm, "What").select_option(form["fact"])
        said += await refusals(gm.locator("[data-form=fact]"), button(gm, "Remember"))
    assert misplaced(said) == []
    assert {
        "Strength",
        "Level",
        "Narration: Success",
        "Dice rolled by hand",
        "Initiative die (sides)",
        "Success",
    } <= {each["label"] for each in said if each["near"]}
