// Unsaved changes to something that others may change too, such as a sheet. Only what was touched
// is held and sent, so saving undoes neither a wound nor another GM's edit.
/** @import * as P from "#protocol" */
/** @import { Values } from "./values.js" */
import { at, isMap, same, valuesOf } from "./values.js";

/**
 * @typedef {object} Edit
 * @property {Values} before Each touched field, as it was when it was first touched.
 * @property {Values} typed
 */

/** @type {Edit} */
export const UNTOUCHED = { before: {}, typed: {} };

/**
 * @param {Edit} edit
 * @param {object} current
 * @param {string} name
 * @param {unknown} value
 * @returns {Edit}
 */
export function touching({ before, typed }, current, name, value) {
  const [old, now] = [Object.hasOwn(before, name) ? before : current, current].map((from) =>
    at(from, name),
  );
  const start = isMap(value) ? keeping(now, old, at(typed, name) ?? old, old) : old;
  return { before: { ...before, [name]: start }, typed: { ...typed, [name]: value } };
}

/**
 * What the form shows: the present values, but for those that were touched.
 * @param {Edit} edit
 * @param {object} current
 * @returns {Values}
 */
export function showing({ before, typed }, current) {
  const touched = Object.entries(typed).map(([name, value]) => [
    name,
    isMap(value) ? keeping(at(current, name), at(before, name), value, value) : value,
  ]);
  return { ...current, ...Object.fromEntries(touched) };
}

/**
 * A map as it is now, but with `from`'s value for each entry that was changed.
 * @param {unknown} now
 * @param {unknown} before
 * @param {unknown} typed
 * @param {unknown} from
 */
function keeping(now, before, typed, from) {
  const changed = Object.keys(difference(Object(before), Object(typed)));
  return { ...Object(now), ...Object.fromEntries(changed.map((key) => [key, at(from, key)])) };
}

/**
 * @param {P.Field[]} fields
 * @param {Edit} edit
 * @param {object} [beneath]
 */
export function changesOf(fields, { before, typed }, beneath) {
  const touched = fields.filter(({ name = "" }) => Object.hasOwn(typed, name));
  const [old, now] = [before, typed].map((values) => valuesOf(touched, values, { beneath }));
  return difference(old, now);
}

/**
 * What is left once `sent` has been saved: whatever was typed meanwhile.
 * @param {Edit} edit
 * @param {Edit} sent
 * @returns {Edit}
 */
export function afterSaving(edit, sent) {
  const left = Object.entries(edit.typed).filter(([name, now]) => !same(now, at(sent.typed, name)));
  if (!left.length) return UNTOUCHED;
  const before = { ...edit.before, ...sent.typed };
  return {
    before: Object.fromEntries(left.map(([name]) => [name, before[name]])),
    typed: Object.fromEntries(left),
  };
}

/**
 * Down to a map's single entries, with `null` for what was blanked.
 * @param {Values} before
 * @param {Values} after
 * @returns {Values}
 */
function difference(before, after, inMap = false) {
  const changes = Object.keys({ ...before, ...after }).flatMap((name) => {
    const [old, now] = [before, after].map((from) => at(from, name) ?? null);
    if (same(old, now)) return [];
    const byEntry = isMap(now) || (isMap(old) && !inMap);
    return [[name, byEntry ? difference(Object(old), Object(now), true) : now]];
  });
  return Object.fromEntries(changes);
}
