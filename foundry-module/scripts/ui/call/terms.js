// Pure steps on the terms of the check in the form, which are kept as they were typed.
/** @import * as P from "#protocol" */
/** @import { Values } from "../forms/values.js" */
import { at, listOf, same, valuesOf } from "../forms/values.js";
import { plain, spelled } from "../strings.js";

/** @typedef {Values & {kind: string}} Terms */

/**
 * @param {P.KindForm} kind
 * @param {Values} typed
 * @param {(field: P.Field) => unknown} wanted
 * @returns {Terms}
 */
export function only(kind, typed, wanted) {
  const names = kind.fields.filter(wanted).map(({ name = "" }) => name);
  const pairs = Object.entries(typed).filter(([name]) => names.includes(name));
  return { ...Object.fromEntries(pairs), kind: kind.kind };
}

/**
 * As they are sent.
 * @param {P.KindForm} kind
 * @param {Values} typed
 * @param {string[]} [characters]
 * @returns {Terms}
 */
export function sent(kind, typed, characters) {
  return { ...valuesOf(kind.fields, typed, { characters }), kind: kind.kind };
}

/**
 * Such as "Strength · Attribute check".
 * @param {P.KindForm} kind
 * @param {Values} typed
 */
export function titleOf(kind, typed) {
  const lead = kind.fields.find((field) => field.lead);
  const value = `${at(sent(kind, typed), lead?.name) ?? ""}`;
  const named = lead?.choices?.find((choice) => choice.value === value)?.label ?? spelled(value);
  return [named, kind.title].filter(Boolean).join(" · ");
}

/**
 * Set if it is a search, or hiding.
 * @param {P.KindForm} kind
 * @param {Values} typed
 */
export function markOf(kind, typed) {
  const terms = sent(kind, typed);
  const chosen = kind.fields.map(({ name, choices }) =>
    choices?.find(({ value }) => value === at(terms, name)),
  );
  const typedIn = kind.fields.map(({ name, marks }) =>
    at(marks, plain(`${at(terms, name)}`).replace(/[\s-]+/g, " ")),
  );
  return /** @type {P.KindForm["mark"]} */ (
    [kind, ...chosen].find((part) => part?.mark)?.mark ?? typedIn.find(Boolean)
  );
}

/**
 * The numbers that an opponent supplies, if one is picked.
 * @param {P.KindForm} kind
 * @param {Values} typed
 */
export function fromOpponent({ fields }, typed) {
  if (!fields.some(({ widget, name }) => widget === "character" && at(typed, name))) return [];
  return fields.filter(
    (field) =>
      field.secret && field.default === undefined && ["slider", "number"].includes(field.widget),
  );
}

/**
 * A program may give a difficulty by its name, for which the form has only the slider.
 * @param {P.KindForm} kind
 * @param {Values} terms
 * @returns {Terms}
 */
export function given(kind, terms) {
  const sliders = fromOpponent(kind, terms).length ? [] : kind.fields.filter(isSlider);
  const presets = sliders.flatMap(({ name, suggest, choices = [] }) =>
    choices
      .filter(({ label }) => plain(label) === plain(`${at(terms, suggest ?? "")}`))
      .map(({ value }) => [name, value]),
  );
  return only(kind, { ...Object.fromEntries(presets), ...terms }, () => true);
}

/**
 * A number left over from before would win over a new opponent's, so those are cleared.
 * @param {P.KindForm} kind
 * @param {Terms} typed
 * @param {string} name
 * @param {unknown} value
 */
export function withTerm(kind, typed, name, value) {
  const terms = { ...typed, [name]: value };
  const opposing = kind.fields.some((f) => f.name === name && f.widget === "character");
  const supplied = opposing ? fromOpponent(kind, terms) : [];
  return only(kind, terms, (field) => !supplied.includes(field));
}

/** @param {P.KindForm} [kind] */
export function isAttack(kind) {
  return Boolean(kind?.fields.some(({ widget }) => widget === "weapon"));
}

/**
 * What was typed for another weapon would win over this one's own numbers, so it is cleared.
 * @param {P.KindForm} kind
 * @param {Terms} typed
 * @param {P.Weapon} weapon
 */
export function wielding(kind, typed, { style = "melee" }) {
  const cleared = { damage: undefined, strike_chance: undefined };
  return only(kind, { ...typed, ...cleared, style }, () => true);
}

/**
 * Where an opponent who is pointed at goes: beside the first, in a check that takes several.
 * @param {P.KindForm} kind
 * @param {Terms} typed
 * @param {string} id
 * @returns {[name: string, value: unknown] | undefined}
 */
export function placeOfOpponent({ fields }, typed, id) {
  const [one, more] = ["character", "characters"].map(
    (wanted) => fields.find(({ widget }) => widget === wanted)?.name,
  );
  if (!one) return undefined;
  if (!more || !typed[one] || typed[one] === id) return [one, id];
  return [more, [...new Set([...listOf(typed[more]), id])]];
}

/**
 * @param {P.KindForm} kind
 * @param {Terms} typed
 * @param {Values} leftovers
 */
export function without(kind, typed, leftovers) {
  return only(kind, typed, ({ name }) => !same(at(leftovers, name), at(typed, name)));
}

/**
 * After a call, what is folded away or good for one try goes back to blank, or to the plan's.
 * @param {P.KindForm} kind
 * @param {Terms} typed
 * @param {Terms} used As they were typed at the press.
 * @param {Values} [plan]
 * @returns {Terms}
 */
export function spent(kind, typed, used, plan = {}) {
  const over = kind.fields.filter(
    ({ name, folded, once }) => (folded || once) && same(at(typed, name), at(used, name)),
  );
  const isOver = (/** @type {P.Field} */ field) => over.includes(field);
  return { ...only(kind, typed, (field) => !isOver(field)), ...only(kind, plan, isOver) };
}

/**
 * The one number that says how hard it is.
 * @param {P.KindForm} kind
 */
export function difficultyOf({ fields }) {
  const numbers = fields.filter((f) => f.widget === "number" && f.secret && !f.folded);
  return fields.find(isSlider) ?? numbers.find(({ name }) => name !== "modifier") ?? numbers.at(0);
}

/** @param {P.Field} field */
function isSlider({ widget }) {
  return widget === "slider";
}
