/** @import { System } from "./reading.js" */
import { plain } from "../ui/strings.js";
import basicfantasyrpg from "./basicfantasyrpg.js";
import castlesAndCrusades from "./castles-and-crusades.js";
import dnd5e from "./dnd5e.js";
import ose from "./ose.js";
import pf2e from "./pf2e.js";
import swordsWizardry from "./swords-wizardry.js";

const MOST_WEAPONS = 50;

/** @type {Record<string, System | undefined>} */
export const SYSTEMS = {
  basicfantasyrpg,
  "castles-and-crusades": castlesAndCrusades,
  tlgcc: castlesAndCrusades,
  dnd5e,
  ose,
  "ose-dev": ose,
  pf2e,
  "swords-wizardry": swordsWizardry,
};

/**
 * An actor as a sheet, flat, with keys such as `scores.str`. Values stay as they were typed.
 * @param {{system: object, items: Iterable<{name: string, type: string, system: object}>}} actor
 * @param {System | undefined} system
 * @param {Record<string, string>} mapping The GM's own paths, which win.
 * @param {(name: string) => unknown} setting
 */
export function readSheet(actor, system, mapping, setting) {
  /** @type {(data: object) => import("./reading.js").At} */
  const within = (data) => (path) => valueAt(data, path);
  const at = within(actor.system);
  const items = [...actor.items].map(({ name, type, system }) => ({
    name,
    type,
    at: within(system),
  }));
  const along = (/** @type {typeof mapping} */ paths) =>
    Object.fromEntries(Object.entries(paths).map(([field, path]) => [field, at(path)]));
  const fields = {
    ...along(system?.paths ?? {}),
    ...system?.compute?.({ at, items, setting }),
    ...along(mapping),
  };
  const blank = (/** @type {unknown} */ value) =>
    Number.isNaN(value) || (!Array.isArray(value) && !`${value ?? ""}`.trim());
  // An actor may hold one weapon twice, in two spellings, and more than a sheet does.
  const byName = new Map(
    Object.entries(fields).map((pair) => [plain(pair[0]).replace(/[\s-]+/g, " "), pair]),
  );
  const all = [...byName.values()].filter(([, value]) => !blank(value));
  const spare = all.filter(([field]) => field.startsWith("weapons.")).slice(MOST_WEAPONS);
  return Object.fromEntries(all.filter((pair) => !spare.includes(pair)));
}

/**
 * @param {object} data
 * @param {string} path
 * @returns {unknown}
 */
export function valueAt(data, path) {
  return path.split(".").reduce((within, key) => Object(within)[key], data);
}

/** @param {Record<string, unknown>} flat */
export function nested(flat) {
  /** @type {Record<string, unknown>} */
  const sheet = {};
  for (const [key, value] of Object.entries(flat)) {
    const [field, ...rest] = key.split(".");
    sheet[field] = rest.length ? { ...Object(sheet[field]), [rest.join(".")]: value } : value;
  }
  return sheet;
}

/**
 * The GM's own mapping: one `field = path` a line.
 * @param {string} text
 */
export function readMapping(text) {
  /** @type {Record<string, string>} */
  const paths = {};
  /** @type {string[]} */
  const unread = [];
  for (const line of text
    .normalize("NFKC")
    .split("\n")
    .filter((line) => line.trim())) {
    const found = line.trim().match(/^([^=:]+?)\s*[=:]\s*@?(?:(?:actor\.)?system\.)?(\S.*)$/);
    const [field, ...name] = found?.[1].toLowerCase().split(".") ?? [];
    if (found) paths[[field.replace(/\s+/g, "_"), ...name].join(".")] = found[2];
    else unread.push(line);
  }
  return { paths, unread };
}
