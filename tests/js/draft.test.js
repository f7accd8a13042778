import assert from "node:assert/strict";
import { test } from "node:test";
import * as steps from "../../foundry-module/scripts/ui/call/draft.js";
import { choosing } from "../../foundry-module/scripts/ui/call/reach.js";
import { callOf, canAsk, obstacleOf } from "../../foundry-module/scripts/ui/call/request.js";
import { placeOfOpponent } from "../../foundry-module/scripts/ui/call/terms.js";
import { LEVELS } from "../../foundry-module/scripts/ui/levels.js";
import { KINDS, seeded, table } from "./table.js";

const at = table();
const STRENGTH = { kind: "attribute", attribute: "str" };
const opened = (...characters) => steps.selecting(steps.opening({}, at), characters, at);
const chosen = (draft, choice) => ({ ...draft, ladder: choosing(draft.ladder, choice) });
const afterCall = (draft) => steps.called(steps.sending(draft, at), draft, false, at);

test("a new draft needs only someone to roll", () => {
  assert.match(obstacleOf(opened(), at).message, /Pick who/);
  assert.equal(obstacleOf(opened("pc"), at), undefined);
  assert.deepEqual(callOf(opened("pc"), at).terms, STRENGTH);
});

test("no step but the GM's choice raises the level or widens the audience", () => {
  const pick = seeded(7);
  const any = (list) => list[pick(list.length)];
  const terms = () => ({
    kind: any(KINDS).kind,
    attribute: "wis",
    category: "poi",
    ability: "lis",
  });
  const reach = () => ({ disclosure: any(LEVELS), audience: any(["table", "owners"]) });
  const moves = [
    (draft) => steps.selecting(draft, [any(["pc", "g1"])], at),
    (draft) => steps.searching(draft, { terms: terms() }, at),
    (draft) => steps.composing(draft, { terms: terms(), again: reach() }, at),
    (draft) =>
      steps.withoutPrepared(steps.composing(draft, { terms: terms(), prepared: reach() }, at), at),
    (draft) => steps.opening(steps.habitsOf(draft), at),
    afterCall,
  ];
  for (let game = 0; game < 300; game++) {
    let draft = chosen(opened("pc"), reach());
    for (let move = 0; move < 6; move++) {
      const [before, after] = [draft, (draft = any(moves)(draft))].map((each) => callOf(each, at));
      assert.ok(LEVELS.indexOf(after.disclosure) <= LEVELS.indexOf(before.disclosure));
      assert.ok(before.audience === "table" || after.audience === "owners");
    }
  }
});

test("NPCs are told of for as long as the same ones stay selected", () => {
  const draft = opened("g1", "g2");
  const told = afterCall({ ...draft, npcsToo: steps.npcsOf(draft, at) });
  const level = (...ids) => callOf(steps.selecting(told, ids, at), at).npc_disclosure;
  assert.equal(callOf(draft, at).npc_disclosure, "secret");
  assert.deepEqual([level("g2", "pc", "g1"), level("g1")], ["narrative", "secret"]);
  const back = steps.selecting(steps.selecting(told, ["g1"], at), ["g1", "g2"], at);
  assert.equal(callOf(back, at).npc_disclosure, "secret");
});

test("a call uses up what is folded, but not what was typed while it was on its way", () => {
  const used = { ...steps.withTerm(opened("pc"), "modifier", "2", at), label: "First", dice: "4" };
  const next = callOf(steps.called({ ...used, label: "Second" }, used, false, at), at);
  assert.deepEqual([next.terms, next.label, next.dice], [STRENGTH, "Second", undefined]);
});

test("an opponent stays with the character who faced it", () => {
  const after = afterCall(steps.withTerm(opened("pc"), "opponent", "g1", at));
  assert.equal(callOf(after, at).terms.opponent, "g1");
  assert.equal(callOf(steps.selecting(after, ["g2"], at), at).terms.opponent, undefined);
});

test("further opponents who are pointed at join the first", () => {
  assert.deepEqual(placeOfOpponent(KINDS[1], {}, "g1"), ["opponent", "g1"]);
  assert.deepEqual(placeOfOpponent(KINDS[1], { opponent: "g1" }, "g2"), ["opponents", ["g2"]]);
  assert.deepEqual(placeOfOpponent(KINDS[0], { opponent: "g1" }, "g2"), ["opponent", "g2"]);
});

test("leaving out those who cannot try can leave no player to ask", () => {
  const draft = opened("pc", "g1");
  assert.deepEqual(callOf(draft, at, ["pc"]).characters, ["g1"]);
  assert.deepEqual([canAsk(draft, at), canAsk(draft, at, ["pc"])], [true, false]);
});
