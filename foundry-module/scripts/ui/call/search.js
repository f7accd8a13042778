// Finding a check among every kind, each value of its lead field, and the prepared ones.
/** @import * as P from "#protocol" */
/** @import { Mirror } from "../../link/mirror.js" */
/** @import { Terms } from "./terms.js" */
import { suggestions, weaponsOf } from "../cast.js";
import { plain, spelled, t } from "../strings.js";
import { isAttack } from "./terms.js";

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} [detail]
 * @property {string[]} [also] Further words that find it.
 * @property {{terms: Terms, prepared?: P.Prepared}} start
 */

// What each way of matching a typed word costs. The cheapest option comes first.
const [WHOLE, START, ELSEWHERE, SYNONYM, INSIDE, IGNORED] = [0, 1, 2, 3, 5, 4];

/**
 * @param {Mirror} table
 * @param {string[]} selected
 * @returns {Option[]}
 */
export function optionsOf(table, selected) {
  const prepared = [...table.prepared.values()]
    .filter(({ terms }) => table.kind(terms.kind))
    .map((plan) => ({
      name: plan.name,
      detail: [t("call.prepared"), plan.folder].filter(Boolean).join(" · "),
      start: { terms: plan.terms, prepared: plan },
    }));
  const held = weaponsOf(table, selected);
  const kinds = (table.info?.catalogue.kinds ?? []).flatMap((form) => {
    const { kind, title, fields, also = [] } = form;
    const lead = fields.find((field) => field.lead);
    const bare = { name: title, also, start: { terms: { kind } } };
    const weapons = isAttack(form) ? [...held] : [];
    const armed = weapons.map(([name, { style = "melee" }]) => ({
      name,
      detail: title,
      start: { terms: { kind, weapon: name, ...(lead && { [lead.name ?? ""]: style }) } },
    }));
    if (!lead) return [bare, ...armed];
    const listed = lead.suggest ? suggestions(table, lead.suggest, selected) : [];
    /** @type {P.Choice[]} */
    const choices = [
      ...(lead.choices ?? []),
      ...listed.map((value) => ({ value, label: spelled(value) })),
    ];
    const values = choices.map((choice) => ({
      name: choice.label,
      detail: title,
      also: [...also, ...(choice.also ?? [])],
      start: { terms: { kind, [lead.name ?? ""]: choice.value } },
    }));
    const mustChoose = lead.widget === "choice" && (lead.required || lead.default);
    if (mustChoose || lead.suggest === "roll_tables") return [...values, ...armed];
    return [...values, { ...bare, detail: lead.required ? t("call.other") : lead.label }];
  });
  return [...prepared, ...kinds];
}

/**
 * Words may come in any order, and each must be found in a word of its own. The best is first.
 * @param {Option[]} options
 * @param {string} typed
 */
export function found(options, typed) {
  const wanted = wordsOf(typed).sort((a, b) => b.length - a.length);
  if (!wanted.length) return options;
  const fillers = wordsOf(t("search.fillers"));
  const optional = wanted.every((word) => fillers.includes(word)) ? [] : fillers;
  const meanings = wanted.map(synonymsOf);
  const exact = wordsOf(typed).join();
  const costed = options.map((option) => {
    const named = wordsOf(option.name);
    if (named.join() === exact) return { option, cost: option.detail ? -1 : -2 };
    const free = [
      ...named.map((word) => ({ word, inName: true })),
      ...wordsOf([option.detail, option.also].flat().join(" ")).map((word) => ({
        word,
        inName: false,
      })),
    ];
    const all = ` ${free.map(({ word }) => word).join(" ")} `;
    const costs = wanted.map((word, place) => {
      const sense = meanings[place].findIndex((phrase) => all.includes(` ${phrase} `));
      const otherwise =
        sense >= 0 ? SYNONYM + sense / 10 : optional.includes(word) ? IGNORED : Infinity;
      return Math.min(take(word, free), otherwise);
    });
    return { option, cost: costs.reduce((sum, cost) => sum + cost) };
  });
  return costed
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost)
    .map(({ option }) => option);
}

/**
 * Use up the best of an option's words that a typed word matches, and return what that costs.
 * @param {string} typed
 * @param {{word: string, inName: boolean}[]} free
 */
function take(typed, free) {
  const costs = free.map(({ word, inName }) => {
    if (word.startsWith(typed)) return inName ? (word === typed ? WHOLE : START) : ELSEWHERE;
    // Some scripts have no spaces between their words.
    return /[^a-z0-9]/.test(typed) && word.includes(typed) ? INSIDE : Infinity;
  });
  const best = Math.min(...costs);
  if (best < Infinity) free.splice(costs.indexOf(best), 1);
  return best;
}

/**
 * The language file lists them as "sneak: move silently, stealth; spot: …".
 * @param {string} typed
 */
function synonymsOf(typed) {
  return t("search.synonyms")
    .split(";")
    .map((entry) => entry.split(":"))
    .filter(([words]) => typed.length > 2 && wordsOf(words).some((word) => word.startsWith(typed)))
    .flatMap(([, phrases = ""]) => phrases.split(",").map((phrase) => wordsOf(phrase).join(" ")));
}

/** @param {string} text */
function wordsOf(text) {
  return [...(plain(text).match(/[\p{L}\p{N}]+/gu) ?? [])];
}
