// How much the next call tells, and to whom. Anything may lower that. Only the GM raises it: on
// the ladder, or with a prepared check's own level.
/** @import * as P from "#protocol" */
/** @import { Level } from "../levels.js" */
import { lowest } from "../levels.js";

/**
 * @typedef {Pick<P.Check, "disclosure" | "audience">} Reach
 * @typedef {{disclosure?: Level | null, audience?: Reach["audience"]}} Ceiling
 *
 * @typedef {object} Ladder
 * @property {Reach} shown What the next press uses.
 * @property {Reach} live Where the next check starts. Only a prepared check shows anything else.
 * @property {Reach} settled `live` as the last call left it.
 * @property {Level} byDefault The table's.
 * @property {boolean} marked The check in the form is a search, or hiding.
 */

/**
 * @param {Reach} reach
 * @param {Ceiling} ceiling
 * @returns {Reach}
 */
export function within({ disclosure, audience }, ceiling) {
  return {
    disclosure: lowest(disclosure, ceiling.disclosure ?? disclosure),
    audience: ceiling.audience === "owners" ? "owners" : audience,
  };
}

/**
 * A default that is new since the level was last chosen can lower it, but not raise it.
 * @param {import("./habits.js").Habits} habits
 * @param {Level} byDefault
 * @returns {Ladder}
 */
export function opening({ chosenOver = {}, audience = "table" }, byDefault) {
  const disclosure = chosenOver[byDefault] ?? lowest(byDefault, ...Object.values(chosenOver));
  const reach = { disclosure, audience };
  return { shown: reach, live: reach, settled: reach, byDefault, marked: false };
}

/**
 * @param {Ladder} ladder
 * @param {Partial<Reach>} choice
 * @returns {Ladder}
 */
export function choosing(ladder, choice) {
  return { ...ladder, shown: { ...ladder.shown, ...choice }, live: { ...ladder.live, ...choice } };
}

/**
 * For a new check.
 * @param {Ladder} ladder
 * @param {Ceiling} ceiling
 * @returns {Ladder}
 */
export function beginning(ladder, ceiling) {
  const live = within(ladder.live, ceiling);
  return { ...ladder, live, shown: live, marked: false };
}

/**
 * For a prepared check, whose own level holds while it is in the form.
 * @param {Ladder} ladder
 * @param {Reach} shown
 * @param {boolean} marked
 * @returns {Ladder}
 */
export function beginningPrepared(ladder, shown, marked) {
  return { ...beginning(ladder, shown), shown, marked };
}

/**
 * A check that has just become a search, or hiding, starts no higher than Narrative.
 * @param {Ladder} ladder
 * @param {boolean} marked
 * @returns {Ladder}
 */
export function marking(ladder, marked) {
  const ceiling = within(ladder.shown, { disclosure: "narrative" });
  return { ...(marked && !ladder.marked ? beginning(ladder, ceiling) : ladder), marked };
}

/**
 * After a call: the next check starts no higher.
 * @param {Ladder} ladder
 * @returns {Ladder}
 */
export function settling(ladder) {
  const live = within(ladder.live, ladder.shown);
  return { ...ladder, live, settled: live };
}

/**
 * What was chosen since the last call was meant for the prepared check, not for play.
 * @param {Ladder} ladder
 * @returns {Ladder}
 */
export function afterPreparing(ladder) {
  return { ...ladder, live: ladder.settled };
}

/**
 * @param {Ladder} ladder
 * @param {Level} byDefault
 * @returns {Ladder}
 */
export function following(ladder, byDefault) {
  if (byDefault === ladder.byDefault) return ladder;
  const [shown, live, settled] = [ladder.shown, ladder.live, ladder.settled].map((reach) =>
    within(reach, { disclosure: byDefault }),
  );
  return { ...ladder, shown, live, settled, byDefault };
}

/**
 * This GM has set the table's default, which is as good as choosing it on the ladder.
 * @param {Ladder} ladder
 * @param {Level} disclosure
 * @returns {Ladder}
 */
export function adopting(ladder, disclosure) {
  const live = { ...ladder.live, disclosure };
  return { ...ladder, live, settled: live };
}
