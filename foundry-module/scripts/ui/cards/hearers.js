/** @import * as P from "#protocol" */
/** @import { Mirror } from "../../link/mirror.js" */
import { castOf, playerName } from "../cast.js";
import { cell } from "../state.js";
import { t } from "../strings.js";
import { bound, labelled, select } from "../widgets.js";

/** @typedef {P.Check["audience"]} Audience */

const LIST = new Intl.ListFormat();

/**
 * Who an audience is, in words.
 * @param {Mirror} table
 * @param {Audience} audience
 * @param {string[]} characters
 */
export function hearers(table, audience, characters) {
  if (audience === "table") return t("hear.table");
  const owners = new Set(castOf(table, characters).flatMap(({ owners }) => owners));
  const names = [...owners].map((user) => playerName(table, user));
  if (!names.length) return t("hear.nobody");
  return t(characters.length > 1 ? "hear.each" : "hear.only", { names: LIST.format(names) });
}

/**
 * For what no one has heard yet. It starts at the characters' owners, if they have any.
 * @param {string} label
 * @param {Mirror} table
 * @param {string[]} characters
 * @param {string} id Of the check, call or proposal.
 */
export function audienceChoice(label, table, characters, id) {
  const owned = castOf(table, characters).some(({ owners }) => owners.length);
  /** @type {Audience[]} */
  const audiences = owned ? ["owners", "table"] : ["table"];
  const chosen = cell(`audience of ${id}`, "");
  const audience = audiences.find((value) => value === chosen.get()) ?? audiences[0];
  const choices = audiences.map((value) => ({ value, label: hearers(table, value, characters) }));
  return { audience, choice: labelled(label, select(bound(`${audience}`, chosen.set), choices)) };
}
