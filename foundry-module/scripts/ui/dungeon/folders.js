// Prepared checks by folder, and who is in which. The bridge gives each folder one spelling.
/** @import * as P from "#protocol" */
/** @import { Mirror } from "../../link/mirror.js" */
import { markOf } from "../call/terms.js";
import { party } from "../cast.js";
import { lowest } from "../levels.js";

const NATURAL = new Intl.Collator(undefined, { numeric: true });

/** @type {WeakMap<Mirror, {revision: number, folders: Map<string, P.Prepared[]>}>} */
const remembered = new WeakMap();

/**
 * Folders and their checks, both in order.
 * @param {Mirror} table
 */
export function byFolder(table) {
  const held = remembered.get(table);
  if (held?.revision === table.revision) return held.folders;
  /** @type {Map<string, P.Prepared[]>} */
  const found = new Map();
  for (const plan of table.prepared.values()) {
    const folder = plan.folder ?? "";
    found.set(folder, found.get(folder) ?? []);
    found.get(folder)?.push(plan);
  }
  const place = (/** @type {P.Prepared} */ plan) => plan.order ?? Number.MAX_SAFE_INTEGER;
  for (const plans of found.values())
    plans.sort((a, b) => place(a) - place(b) || NATURAL.compare(a.name, b.name));
  const folders = new Map([...found].sort(([a], [b]) => NATURAL.compare(a, b)));
  remembered.set(table, { revision: table.revision, folders });
  return folders;
}

/** @param {Mirror} table */
export function inOrder(table) {
  return [...byFolder(table).values()].flat();
}

/** @param {Mirror} table */
export function foldersOf(table) {
  return [...new Set([...byFolder(table).keys(), ...placesOf(table).keys()])].filter(Boolean);
}

/** @param {P.Prepared} plan */
export function pathOf({ folder, name }) {
  return folder ? `${folder}/${name}` : name;
}

/**
 * Those who are in each folder, the party's own first.
 * @param {Mirror} table
 */
export function placesOf(table) {
  const { folder = "", apart = {} } = table.exploration ?? {};
  const together = party(table)
    .map(({ id }) => id)
    .filter((id) => !Object.hasOwn(apart, id));
  const places = new Map([[folder, together]]);
  for (const [id, at] of Object.entries(apart)) {
    if (table.character.has(id)) places.set(at, [...(places.get(at) ?? []), id]);
  }
  return places;
}

/**
 * At which it would be fired for a player's character.
 * @param {P.Prepared} plan
 * @param {Mirror} table
 */
export function levelOf({ disclosure, every, search, terms }, table) {
  const kind = table.kind(terms.kind);
  const usual = every
    ? "secret"
    : (kind?.disclosure ?? table.info?.settings.disclosure ?? "secret");
  return (
    disclosure ?? (search || (kind && markOf(kind, terms)) ? lowest(usual, "narrative") : usual)
  );
}
