// Pure steps on a list of cards' entries, newest card first.
/** @import { Entry } from "../../link/mirror.js" */

/** @typedef {{id: string, entries: Entry[]}} Call One call's checks in the order called, or a post. */

/** @param {Entry} entry */
export function callIdOf(entry) {
  return entry.view === "post" ? entry.id : entry.group_id;
}

/**
 * @param {Call[]} calls
 * @param {Entry} entry News.
 * @param {boolean} adding False to change only what is there already.
 * @returns {Call[]}
 */
export function hearing(calls, entry, adding) {
  const call = calls.find(({ id }) => id === callIdOf(entry));
  if (!call) return adding ? [{ id: callIdOf(entry), entries: [entry] }, ...calls] : calls;
  const known = call.entries.some(({ id }) => id === entry.id);
  if (!known && !adding) return calls;
  const others = call.entries.map((old) => (old.id === entry.id ? entry : old));
  return replacing(calls, { ...call, entries: known ? others : [...others, entry] });
}

/**
 * @param {Call[]} calls
 * @param {Entry[]} older A page of history, newest first.
 * @returns {Call[]}
 */
export function paging(calls, older) {
  const found = new Map(calls.map(({ id, entries }) => [id, entries]));
  /** @type {Map<string, Entry[]>} */
  const added = new Map();
  for (const entry of older.toSorted((a, b) => b.at - a.at)) {
    const earlier = added.get(callIdOf(entry)) ?? [];
    if (!earlier.some(({ id }) => id === entry.id)) added.set(callIdOf(entry), [entry, ...earlier]);
  }
  for (const [id, entries] of added) {
    const later = found.get(id)?.filter((old) => !entries.some((now) => now.id === old.id));
    found.set(id, [...entries, ...(later ?? [])]);
  }
  return [...found].map(([id, entries]) => ({ id, entries }));
}

/**
 * @param {Call[]} calls
 * @param {Call} call
 */
export function replacing(calls, call) {
  return calls.map((old) => (old.id === call.id ? call : old));
}

/**
 * @param {Call[]} calls
 * @param {string} id
 */
export function raising(calls, id) {
  return [...calls.filter((call) => call.id === id), ...calls.filter((call) => call.id !== id)];
}
