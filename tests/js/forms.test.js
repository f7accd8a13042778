import assert from "node:assert/strict";
import { test } from "node:test";
import { found, optionsOf } from "../../foundry-module/scripts/ui/call/search.js";
import {
  afterSaving,
  changesOf,
  showing,
  touching,
  UNTOUCHED,
} from "../../foundry-module/scripts/ui/forms/edit.js";
import { valuesOf } from "../../foundry-module/scripts/ui/forms/values.js";
import { inWords } from "../../foundry-module/scripts/ui/messages.js";
import { KINDS, table } from "./table.js";

const scores = {
  widget: "map",
  name: "scores",
  choices: ["str", "dex", "con"].map((value) => ({ value })),
};
const skills = { widget: "map", name: "skills", label: "Skills" };
const FIELDS = [{ widget: "number", name: "level" }, scores, skills];

test("a form shows what others change, and sends only what was typed in it", () => {
  const [before, wounded] = [13, 9].map((con) => ({ level: 1, scores: { str: 10, dex: 10, con } }));
  let edit = touching(UNTOUCHED, before, "scores", { ...before.scores, str: "17" });
  assert.deepEqual(showing(edit, wounded).scores, { str: "17", dex: 10, con: 9 });
  edit = touching(edit, wounded, "scores", { ...showing(edit, wounded).scores, dex: "" });
  assert.deepEqual(changesOf(FIELDS, edit), { scores: { str: "17", dex: null } });
});

test("what is typed during a save is still to be saved", () => {
  const sent = touching(UNTOUCHED, { level: 1 }, "level", "2");
  assert.equal(afterSaving(sent, sent), UNTOUCHED);
  const later = touching(sent, { level: 1 }, "level", "1");
  assert.deepEqual(changesOf(FIELDS, afterSaving(later, sent)), { level: "1" });
});

test("half a row, or a name twice, is refused by name", () => {
  const rows = (...pairs) => ({ skills: pairs.map(([name, value], id) => ({ id, name, value })) });
  assert.deepEqual(valuesOf(FIELDS, rows([" Lore ", "5"], ["", ""])), { skills: { Lore: "5" } });
  assert.throws(() => valuesOf(FIELDS, rows(["Lore", ""])), /“Skills” lacks/);
  assert.throws(
    () => valuesOf(FIELDS, rows(["Lore", "1"], ["LORÉ", "2"])),
    /“LORÉ” is listed twice/,
  );
});

test("a search takes a GM's words, in any order", () => {
  const best = {
    "poison save": "Poison Saving throw",
    "save vs POISON": "Poison Saving throw",
    "listen check": "Listen Class ability",
    sneak: "Move silently Class ability",
    spot: "Wisdom Attribute check",
    "con contest": "Constitution Contest",
    "contest con": "Constitution Contest",
  };
  for (const [typed, wanted] of Object.entries(best)) {
    const [{ name, detail }] = found(optionsOf(table(), []), typed);
    assert.equal(`${name} ${detail}`, wanted, typed);
  }
  assert.deepEqual(found(optionsOf(table(), []), "poison contest"), []);
});

test("a message names a field by its label", () => {
  const message =
    "`terms.challenge_level` is too low for `terms.attribute.str` (`retry`). Run `veilroll link`.";
  assert.equal(
    inWords(message, KINDS[0].fields),
    "“Challenge level” is too low for “Strength”. Run `veilroll link`.",
  );
});
