/**
 * @typedef {(path: string) => any} At Reads under a document's `system`.
 * @typedef {{name: string, type: string, at: At}} Item
 * @typedef {{at: At, items: Item[], setting: (name: string) => unknown}} Actor
 *   `setting` reads one of the game system's own.
 * @typedef {import("../ui/call/terms.js").Terms} Terms
 * @typedef {Terms | "unknown" | undefined} Pressed
 *   The check that a button stands for. `undefined` if it is no check, save or skill.
 *
 * @typedef {object} System All that Veilroll knows of one game system.
 * @property {{rule_sets: string[], initiative_die: number}} settings For a table that is new.
 * @property {Record<string, string>} paths Under `actor.system`, by the sheet's field.
 * @property {(actor: Actor) => Record<string, unknown>} [compute]
 *   Fields that take more than a path. They win over `paths`, and `undefined` leaves one out.
 * @property {Buttons} [buttons]
 * @property {string} [rerolls] The method of its combats that replaces everyone's initiative.
 *
 * @typedef {object} Buttons Where a roll from its sheets starts: one of these.
 * @property {{selector: string, read: (control: HTMLElement) => Pressed}} [click]
 * @property {{name: string, pressed: Terms}} [method] Of its actors.
 * @property {{names: string[], read: (config: any) => Pressed}} [hooks]
 *   Returning `false` from one stops the roll. `config` has the click as `event`.
 */

export const ATTRIBUTES = /** @type {const} */ (["str", "dex", "con", "int", "wis", "cha"]);
export const SPELLED_OUT = "strength dexterity constitution intelligence wisdom charisma".split(
  " ",
);

const THROWN = /dagger|knife|axe|hammer|spear|club|trident/i;
const THIEF_SKILLS = {
  open_locks: /open locks|\(OL\)/i,
  treasure_traps: /(remove|treasure) traps|\(TR\)/i,
  pick_pockets: /pick pockets|\(PP\)/i,
  move_silently: /move silently|\(MS\)/i,
  hide: /^hide\b|\(HS\)/i,
  climb: /^climb\b|\(CS\)/i,
};
const ARMOURS = {
  leather: /leather|padded|hide/i,
  ring: /ring/i,
  chain: /chain|scale/i,
  banded: /banded|splint/i,
  plate: /plate/i,
};

/** @param {string} pattern With `*` for the attribute. */
export function scorePaths(pattern) {
  return Object.fromEntries(
    ATTRIBUTES.map((name) => [`scores.${name}`, pattern.replace("*", name)]),
  );
}

/**
 * @param {string} pattern With `*` for the system's key.
 * @param {Record<string, string>} keys By the name of a pack's number.
 */
export function numberPaths(pattern, keys) {
  return Object.fromEntries(
    Object.entries(keys).map(([name, key]) => [`numbers.${name}`, pattern.replace("*", key)]),
  );
}

/** @param {(attribute: string) => unknown} flag Undefined on an actor with no scores. */
export function primesBy(flag) {
  if (flag("str") === undefined) return undefined;
  return ATTRIBUTES.filter((name) => [true, "true"].includes(/** @type {never} */ (flag(name))));
}

/** @param {unknown} value Where a system writes 0 for "not filled in". */
export function unlessZero(value) {
  return Number(value) === 0 ? undefined : value;
}

/** @param {unknown[]} parts Blank unless there is one. */
export function sum(...parts) {
  const given = parts.filter((part) => part !== undefined && part !== null);
  const unreadable = given.find((part) => Number.isNaN(Number(part)));
  return given.length ? (unreadable ?? given.map(Number).reduce((a, b) => a + b)) : undefined;
}

/**
 * Where a hit die is a d8, a single smaller one is less than one.
 * @param {unknown} typed
 */
export function hitDice(typed) {
  return /^\s*1?\s*d\s*[1-7]\s*\**\s*$/i.test(`${typed}`) ? 0 : typed;
}

/**
 * Of two numbers that should add up to 19, the ascending one. A system may have left either as it
 * is on a new actor.
 * @param {unknown[]} pair Descending, then ascending.
 * @param {number} fresh The ascending one on a new actor.
 * @param {unknown} ascends Which one the world shows, if both have been filled in.
 */
export function ascendingOf([down, up], fresh, ascends) {
  if (down === undefined) return up;
  const stale = [Number(down) === 19 - fresh, up === undefined || Number(up) === fresh];
  if (stale[0] === stale[1] ? ascends : stale[0]) return up;
  return down === null || down === "" || Number.isNaN(Number(down)) ? down : 19 - Number(down);
}

/**
 * @param {Item[]} items
 * @param {(weapon: Item) => {damage: unknown, bonus: unknown, missile: unknown}} read
 */
export function weaponsIn(items, read) {
  const weapons = items.filter(({ type }) => type === "weapon");
  const pairs = weapons.map((item) => {
    const { damage, bonus, missile } = read(item);
    const parts = { damage: unlessZero(damage), bonus: unlessZero(bonus) };
    return [`weapons.${item.name.trim()}`, { ...parts, style: missile ? "missile" : "melee" }];
  });
  return Object.fromEntries(pairs);
}

/**
 * As the systems that descend from Basic Fantasy's keep one. A range alone makes it a missile.
 * @param {Item} weapon
 */
export function rangedWeapon({ name, at }) {
  const range = `${at("range.value")}`;
  const missile = /\d/.test(range) && !/melee/i.test(range) && !THROWN.test(name);
  return { damage: at("damage.value"), bonus: at("bonusAb.value"), missile };
}

/**
 * @param {Item[]} items
 * @param {string} path Of an item's chance.
 * @param {Record<string, RegExp>} others Further numbers, with what finds each one's item.
 */
export function thiefSkills(items, path, others) {
  const pairs = Object.entries({ ...THIEF_SKILLS, ...others }).map(([skill, named]) => [
    `numbers.${skill}`,
    items.find(({ name, at }) => named.test(name) && unlessZero(at(path)))?.at(path),
  ]);
  return Object.fromEntries(pairs.filter(([, chance]) => chance));
}

/** @param {string} [name] Of a suit that is worn. */
export function armourNamed(name = "") {
  return Object.entries(ARMOURS).find(([, named]) => named.test(name))?.[0];
}
