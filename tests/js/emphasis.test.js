import assert from "node:assert/strict";
import test from "node:test";
import { emphasised } from "../../foundry-module/scripts/ui/cards/emphasis.js";
import { h } from "../../foundry-module/scripts/ui/dom.js";

function written(child) {
  if (Array.isArray(child)) return child.map(written).join("");
  return child?.selector ? `${child.selector}(${written(child.children)})` : child || "";
}

for (const [typed, shown] of [
  ["**bold** and *slanted*, _too_", "strong(bold) and em(slanted), em(too)"],
  ["***both*** **a *b* c**", "strong(em(both)) strong(a em(b) c)"],
  ["*two\nlines*", "em(two\nlines)"],
  ["2*3*4, 2 * 3 * 4 and snake_case_name", "2*3*4, 2 * 3 * 4 and snake_case_name"],
  ["** left open, ____ and *", "** left open, ____ and *"],
  ["<b>*<i>*</b>", "<b>em(<i>)</b>"],
]) {
  test(`emphasis in ${JSON.stringify(typed)}`, () =>
    assert.equal(written(emphasised([typed])), shown));
}

test("rolls keep their places, whatever is typed around them", () => {
  const parts = ["\uFFFC**hit ", h("a"), "** for ", h("b")];
  assert.equal(written(emphasised(parts)), "strong(hit a()) for b()");
});
