// The GM's last settings, kept in their own browser. A new tab takes the browser's, and a reloaded
// one its own, so that a choice in another tab never raises its level.
/** @import * as P from "#protocol" */
/** @import { Level } from "../levels.js" */

/**
 * @typedef {object} Habits
 * @property {import("./terms.js").Terms} [terms]
 * @property {boolean} [ask]
 * @property {P.Check["audience"]} [audience]
 * @property {Partial<Record<Level, Level>>} [chosenOver] The level, under the table's default then.
 */

/**
 * @param {string} key In the browser's storage.
 * @returns {Habits}
 */
export function readHabits(key) {
  return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "{}");
}

/**
 * @param {string} key
 * @param {Habits} habits
 */
export function keepHabits(key, habits) {
  const text = JSON.stringify(habits);
  if (text === sessionStorage.getItem(key)) return;
  for (const storage of [sessionStorage, localStorage]) storage.setItem(key, text);
}

/** @param {string} key */
export function forgetHabits(key) {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(key);
}
