// From what is typed in a form to what is sent. Numbers go as typed, since the bridge reads them.
/** @import * as P from "#protocol" */
import { Refusal } from "../../link/link.js";
import { plain, t } from "../strings.js";

/**
 * @typedef {Record<string, unknown>} Values
 * @typedef {{id: number, name: string, value?: unknown}} Row Of a map whose keys are typed too.
 * @typedef {object} Surroundings
 * @property {object} [beneath] What holds where a field is left blank.
 * @property {string[]} [characters] Those in the call.
 */

/**
 * Blank fields are left out. Throws `Refusal` if a map has half a row, or a name twice.
 * @param {P.Field[]} fields
 * @param {object} typed
 * @param {Surroundings} [surroundings]
 * @returns {Values}
 */
export function valuesOf(fields, typed, { beneath = {}, characters = [] } = {}) {
  const pairs = fields.map((field) => {
    const [value, under] = [typed, beneath].map((from) => at(from, field.name));
    return [field.name, valueOf(field, value, under, characters)];
  });
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/**
 * Names are the user's, so one such as `constructor` must find nothing.
 * @param {unknown} values
 * @param {string} [name]
 * @returns {unknown}
 */
export function at(values, name = "") {
  return values && Object.hasOwn(values, name) ? Reflect.get(values, name) : undefined;
}

/**
 * The refusal for the first field that is needed and blank, if there is one.
 * @param {P.Field[]} fields
 * @param {Values} values
 */
export function lacking(fields, values) {
  const field = fields.find(({ required, name }) => required && at(values, name) === undefined);
  return field && mistake(t("call.fillIn", { field: field.label ?? "" }), field.name);
}

/**
 * @param {string} message
 * @param {string} [field]
 */
export function mistake(message, field) {
  return new Refusal({ code: "invalid", message, field });
}

/**
 * A map with fixed keys, as a form of its own.
 * @param {P.Field} field
 * @param {P.Choice[]} keys
 * @returns {P.Field[]}
 */
export function keyFields(field, keys) {
  return keys.map(({ value, label }) => ({ widget: "number", ...field.of, name: value, label }));
}

/**
 * @param {unknown} typed A map as it was given, or its rows once one has been edited.
 * @returns {Row[]}
 */
export function rowsOf(typed) {
  if (Array.isArray(typed)) return typed;
  return Object.entries(typed ?? {}).map(([name, value], id) => ({ id, name, value }));
}

/**
 * @param {unknown} value
 * @returns {string[]}
 */
export function listOf(value) {
  return Array.isArray(value) ? value : [];
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** @param {unknown} value */
export function isMap(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {P.Field} field
 * @param {unknown} typed
 * @param {unknown} under
 * @param {string[]} characters
 * @returns {unknown}
 */
function valueOf(field, typed, under, characters) {
  switch (field.widget) {
    case "switch": {
      const on = Boolean(typed ?? field.default);
      return on === Boolean(field.default) ? undefined : on;
    }
    case "choice":
    case "character":
    case "weapon":
      return (typed ?? field.default) || undefined;
    case "characters":
      return listOf(typed).length ? typed : undefined;
    case "choices": {
      const [ticks, beneath] = [typed ?? under, under].map((list) =>
        (field.choices ?? []).map(({ value }) => value).filter((v) => listOf(list).includes(v)),
      );
      return same(ticks, beneath) ? undefined : ticks;
    }
    case "per_character":
      return fixedMap(
        field,
        characters.map((value) => ({ value, label: "" })),
        typed,
      );
    case "group": {
      const { parts = [] } = field;
      const values = valuesOf(parts, Object(typed));
      return same(values, valuesOf(parts, {})) ? undefined : values;
    }
    case "map":
      return field.choices ? fixedMap(field, field.choices, typed) : freeMap(field, rowsOf(typed));
    default:
      return `${typed ?? ""}`.trim() || undefined;
  }
}

/**
 * @param {P.Field} field
 * @param {P.Choice[]} keys
 * @param {unknown} typed
 */
function fixedMap(field, keys, typed) {
  const values = valuesOf(keyFields(field, keys), Object(typed));
  return Object.keys(values).length ? values : undefined;
}

/**
 * @param {P.Field} field
 * @param {Row[]} rows
 */
function freeMap(field, rows) {
  /** @type {Map<string, [string, unknown]>} */
  const pairs = new Map();
  for (const row of rows) {
    const name = row.name.trim();
    const inner = { ...field, widget: /** @type {const} */ ("number"), of: undefined, ...field.of };
    const value = valueOf(inner, row.value, undefined, []);
    if (!name && value === undefined) continue;
    if (!name || value === undefined) {
      throw mistake(t("form.halfRow", { field: field.label ?? "" }), field.name);
    }
    if (pairs.has(plain(name))) throw mistake(t("form.twice", { name }), field.name);
    pairs.set(plain(name), [name, value]);
  }
  return pairs.size ? Object.fromEntries(pairs.values()) : undefined;
}
