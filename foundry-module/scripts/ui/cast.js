// The table's characters and people, as a GM tells them apart.
/** @import * as P from "#protocol" */
/** @import { Mirror } from "../link/mirror.js" */
import { plain, t } from "./strings.js";

/** @type {WeakMap<Mirror, {revision: number, names: Map<string, string>}>} */
const remembered = new WeakMap();

/**
 * Those who share a name get a number, in the order given.
 * @param {{id: string, name: string}[]} named
 */
export function numbered(named) {
  /** @type {Map<string, typeof named>} */
  const twins = new Map();
  for (const each of named) {
    const key = plain(each.name).trim();
    twins.set(key, twins.get(key) ?? []);
    twins.get(key)?.push(each);
  }
  const taken = new Set(twins.keys());
  /** @type {Map<string, string>} */
  const names = new Map();
  for (const [key, group] of twins) {
    let number = 0;
    for (const { id, name } of group) {
      do number++;
      while (taken.has(`${key} ${number}`));
      names.set(id, group.length > 1 ? `${name} ${number}` : name);
    }
  }
  return names;
}

/**
 * @param {Mirror} table
 * @param {string} id
 * @param {string} [otherwise] A check's own name, which stands if the character's is now another.
 */
export function nameOf(table, id, otherwise) {
  let held = remembered.get(table);
  if (held?.revision !== table.revision) {
    remembered.set(table, (held = { revision: table.revision, names: numbered(marked(table)) }));
  }
  const renamed = otherwise !== undefined && table.character.get(id)?.name !== otherwise;
  return renamed ? otherwise : (held.names.get(id) ?? t("form.gone"));
}

/** @param {Mirror} table */
function marked({ cast }) {
  return cast.map(({ id, name, offstage }) => ({
    id,
    name: offstage ? t("call.offstage", { name }) : name,
  }));
}

/**
 * Such as "4/7", for a character who shares a name.
 * @param {Mirror} table
 * @param {string} id
 */
export function twinsHitPoints(table, id) {
  const character = table.castMember(id);
  if (!character || nameOf(table, id) === character.name) return undefined;
  const { hit_points: left, max_hit_points: most } = numbersOf(character);
  return typeof left === "number"
    ? t("card.left", { left: most ? `${left}/${most}` : left })
    : undefined;
}

/**
 * @param {Mirror} table
 * @param {string[]} ids
 */
export function castOf(table, ids) {
  return ids.flatMap((id) => table.castMember(id) ?? []);
}

/**
 * @param {Mirror} table
 * @param {{id: string}[]} characters
 * @returns {P.Choice[]}
 */
export function asChoices(table, characters = table.cast) {
  return characters.map(({ id }) => ({ value: id, label: nameOf(table, id) }));
}

/**
 * @param {Mirror} table
 * @param {string} user
 */
export function playerName(table, user) {
  const member = table.member.get(`player:${user}`);
  if (!member) return t("people.notJoined");
  const name = numbered([...table.member.values()]).get(member.id) ?? member.name;
  return member.revoked ? t("people.nameRevoked", { name }) : name;
}

/**
 * Likely values for a field: what those characters' sheets list, or the table remembers.
 * @param {Mirror} table
 * @param {string} source
 * @param {string[]} [selected] If empty, the party.
 * @returns {string[]}
 */
export function suggestions(table, source, selected = []) {
  if (source === "roll_tables") return [...table.roll_table.values()].map(({ name }) => name);
  const whose = selected.length ? castOf(table, selected) : party(table);
  const sheets = whose.flatMap(({ entered, synced }) => [entered, synced ?? {}]);
  const listed = sheets.flatMap((sheet) => Object.keys(Reflect.get(sheet, source) ?? {}));
  const recalled = [...table.fact.values()].map(({ fact }) => Reflect.get(fact, source));
  return [...new Set([...listed, ...recalled.filter((value) => typeof value === "string")])];
}

/**
 * @param {Mirror} table
 * @param {string[]} ids
 * @returns {Map<string, P.Weapon>} By name, all that those characters have.
 */
export function weaponsOf(table, ids) {
  const sheets = castOf(table, ids).flatMap(({ entered, synced }) => [synced, entered]);
  return new Map(sheets.flatMap((sheet) => Object.entries(sheet?.weapons ?? {})));
}

/**
 * @param {Mirror} table
 * @param {string[]} ids
 * @param {string} chosen It stays listed, though none of them has it.
 * @returns {P.Choice[]}
 */
export function weaponChoices(table, ids, chosen) {
  const held = weaponsOf(table, ids);
  return [...new Set([...held.keys(), chosen])].filter(Boolean).map((value) => {
    const { damage } = held.get(value) ?? {};
    return { value, label: damage && ids.length === 1 ? `${value} (${damage})` : value };
  });
}

/** @param {P.GmCharacter} character */
export function isDown(character) {
  return (numbersOf(character).hit_points ?? 1) <= 0;
}

/**
 * What is entered, over the actor's. Only for single values: a map is not merged.
 * @param {P.GmCharacter} [character]
 */
export function numbersOf(character) {
  return { ...character?.synced, ...character?.entered };
}

/** @param {Mirror} table */
export function party(table) {
  return table.cast.filter(({ owners, offstage }) => owners.length && !offstage);
}
