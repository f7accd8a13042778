import assert from "node:assert/strict";
import { test } from "node:test";
import { hearing, paging, raising } from "../../foundry-module/scripts/ui/cards/calls.js";
import { emblemOf } from "../../foundry-module/scripts/ui/cards/figures.js";
import { tallyOf, verdictOf } from "../../foundry-module/scripts/ui/cards/tally.js";
import { numbered } from "../../foundry-module/scripts/ui/cast.js";
import "./table.js";

const entry = (id, at, more) => ({ view: "blind", id, group_id: id[0], at, ...more });
const ids = (calls) => calls.map(({ entries }) => entries.map(({ id }) => id).join(" "));
const group = (signs) =>
  [...signs].map((sign) =>
    sign === "?"
      ? { view: "gm", status: "waiting" }
      : {
          view: "gm",
          status: sign === "v" ? "void" : "rolled",
          ...(sign === "+"
            ? { outcome: "success", tone: "good" }
            : { outcome: "failure", tone: "bad" }),
        },
  );

test("a call that a page cuts in two is one card, in the order called", () => {
  const first = paging([], [entry("b1", 2), entry("a3", 1), entry("a3", 1)]);
  assert.deepEqual(ids(paging(first, [entry("a2", 1), entry("a1", 1)])), ["b1", "a1 a2 a3"]);
});

test("news changes its own row, and a search's results gain none", () => {
  const calls = paging([], [entry("b1", 2), entry("a1", 1)]);
  assert.deepEqual(ids(hearing(calls, entry("a2", 1), true)), ["b1", "a1 a2"]);
  assert.deepEqual(ids(hearing(calls, entry("c1", 3), true)), ["c1", "b1", "a1"]);
  for (const id of ["a2", "c1"]) assert.equal(hearing(calls, entry(id, 3), false), calls);
  assert.equal(
    hearing(calls, entry("a1", 1, { status: "void" }), false)[1].entries[0].status,
    "void",
  );
  assert.deepEqual(ids(raising(calls, "a")), ["a1", "b1"]);
});

test("a verdict waits for every roll, and leaves void ones out", () => {
  const verdicts = {
    "++": "all",
    "++-": "most",
    "+-": "half",
    "+--": "any",
    "--": "none",
    "++v": "all",
    "++?": undefined,
  };
  for (const [signs, verdict] of Object.entries(verdicts))
    assert.equal(verdictOf(group(signs)), verdict, signs);
  assert.equal(tallyOf(group("-+?v")), "2 of 3 rolled · Success: 1 · Failure: 1");
});

test("those of one name are numbered, around a number that a name has already", () => {
  const names = ["Goblin", "goblin ", "Goblin 2", "Ogre"].map((name, id) => ({ id, name }));
  assert.deepEqual([...numbered(names).values()], ["Goblin 1", "goblin  3", "Goblin 2", "Ogre"]);
});

test("an emblem has the first and last initials of any name", () => {
  const initials = ["Old Wen of the Fen", "“þórunn”", "灰色", "🎲"].map(
    (name) => emblemOf(name).initials,
  );
  assert.deepEqual(initials, ["OF", "Þ", "灰", "?"]);
});
