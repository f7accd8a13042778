/** @import * as P from "#protocol" */
/** @import { Child } from "../dom.js" */
import { passes } from "../cards/tally.js";
import { h } from "../dom.js";

/**
 * @param {Child} name
 * @param {Record<string, number>} chances
 * @param {P.OutcomeChoice[]} outcomes
 */
export function oddsRow(name, chances, outcomes) {
  const said = outcomes.map(({ value, label }) => `${label} ${percent(chances[value])}`);
  const segments = outcomes.map(({ value, tone }, place) =>
    h("span", {
      "data-tone": tone,
      title: said[place],
      style: { width: `${(chances[value] ?? 0) * 100}%` },
    }),
  );
  return h(
    "div.vr-odds-row",
    {},
    h("span", {}, name),
    h("span.vr-odds-bar", { role: "img", "aria-label": said.join(", ") }, segments),
    h("strong", {}, percent(chanceOfPassing(chances, outcomes))),
  );
}

/**
 * @param {Record<string, number>} chances
 * @param {P.OutcomeChoice[]} outcomes
 */
export function chanceOfPassing(chances, outcomes) {
  const good = outcomes.filter(({ tone }) => passes(tone));
  return good.reduce((sum, { value }) => sum + (chances[value] ?? 0), 0);
}

/**
 * @param {P.OutcomeChoice[]} outcomes
 * @param {Record<string, number>} [chances]
 */
export function legend(outcomes, chances) {
  const keys = outcomes.map(({ value, label, tone }) =>
    h("span", { "data-tone": tone }, label, chances && ` ${percent(chances[value])}`),
  );
  return h("p.vr-legend", { "aria-hidden": "true" }, keys);
}

export function percent(chance = 0) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  if (chance > 0.999 && chance < 1 - 1e-12) return ">99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}
