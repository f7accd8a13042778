/**
 * How to read one game system. Paths are under `actor.system`, keyed by the sheet's field.
 * @typedef {object} System
 * @property {Record<string, string>} paths
 * @property {(at: (path: string) => unknown) => Record<string, unknown>} [compute]
 *   Fields that take more than a path.
 */

export const ATTRIBUTES = ["str", "dex", "con", "int", "wis", "cha"];

/** @param {string} pattern With `*` for the attribute. */
export function scorePaths(pattern) {
  return Object.fromEntries(
    ATTRIBUTES.map((name) => [`scores.${name}`, pattern.replace("*", name)]),
  );
}

/** @param {(attribute: string) => unknown} flag Undefined on an actor with no scores. */
export function primesBy(flag) {
  if (flag("str") === undefined) return undefined;
  return ATTRIBUTES.filter((name) => [true, "true"].includes(/** @type {never} */ (flag(name))));
}

/**
 * `3+1`, `3d8` and `3*` are three hit dice; `1/2` and `1-4 hp` are less than one.
 * Anything else is passed on, for the bridge to read or refuse.
 * @param {unknown} typed
 */
export function hitDice(typed) {
  if (typeof typed === "number") return Math.floor(typed);
  if (typeof typed !== "string") return typed;
  const text = typed.normalize("NFKC").trim();
  if (/^(1\s*[/⁄]\s*\d|<\s*1$|[\dd\s–-]+(hp|hit points?)$)/i.test(text)) return 0;
  if (/^d\s*\d/i.test(text)) return 1;
  return text.match(/^\d+/)?.[0] ?? typed;
}

/** @param {unknown} typed Such as `1d8`. */
export function dieSides(typed) {
  return `${typed ?? ""}`.match(/d\s*(\d+)/i)?.[1];
}
