// A check's `search` and `then`, between the form and the wire. In the form `then` is flat, by the
// paths that a refusal names.
/** @import * as P from "#protocol" */
/** @import { Values } from "../forms/values.js" */
import { at } from "../forms/values.js";

/** @typedef {{there: boolean, finds: string, nothing: string}} Search */

/**
 * @param {P.Search | null} [search]
 * @returns {Search | undefined}
 */
export function typedSearch(search) {
  if (!search) return undefined;
  return { there: Boolean(search.finds), finds: search.finds ?? "", nothing: search.nothing ?? "" };
}

/** @param {Search} [search] */
export function sentSearch(search) {
  return search && { finds: search.there ? search.finds : "", nothing: search.nothing };
}

/**
 * @param {Record<string, P.Consequence>} [then]
 * @returns {Values}
 */
export function typedThen(then = {}) {
  const pairs = Object.entries(then).flatMap(([outcome, { modifier, ...rest }]) => {
    const { secret = true, ...lasting } = modifier ?? {};
    const inner = Object.entries({ ...lasting, shown: !secret }).map(([key, value]) => [
      `modifier.${key}`,
      value,
    ]);
    return [...Object.entries(rest), ...inner].map(([key, value]) => [
      `then.${outcome}.${key}`,
      value,
    ]);
  });
  return Object.fromEntries(pairs);
}

/**
 * Those for which the form holds an entry, even an empty one.
 * @param {P.KindForm} kind
 * @param {Values} typed
 */
export function outcomesIn({ outcomes }, typed) {
  const held = Object.keys(typed).map((path) => path.split(".")[1]);
  return [...outcomes.map(({ value }) => value), "any"].filter((id) => held.includes(id));
}

/**
 * @param {Values} typed
 * @param {string} outcome
 */
export function withoutOutcome(typed, outcome) {
  return Object.fromEntries(
    Object.entries(typed).filter(([path]) => path.split(".")[1] !== outcome),
  );
}

/**
 * @param {P.KindForm} kind
 * @param {Values} typed
 * @returns {Record<string, P.Consequence>}
 */
export function sentThen(kind, typed) {
  const entries = outcomesIn(kind, typed).map((outcome) => {
    const held = (/** @type {string} */ key) => at(typed, `then.${outcome}.${key}`);
    const text = (/** @type {string} */ key) => `${held(key) ?? ""}`.trim() || undefined;
    const [name, value, turns] = ["name", "value", "turns"].map((key) => text(`modifier.${key}`));
    const lasting = {
      name,
      value,
      turns,
      kinds: held("modifier.kinds"),
      secret: !held("modifier.shown"),
    };
    const modifier = name || value || turns ? lasting : undefined;
    return [
      outcome,
      { whisper: text("whisper"), damage: text("damage"), fire: text("fire"), modifier },
    ];
  });
  return Object.fromEntries(entries);
}
