// The parts of the form for what a search finds, and for what follows each outcome.
/** @import * as P from "#protocol" */
/** @import { Form } from "../forms/fields.js" */
/** @import { Site } from "../site.js" */
/** @import { Search } from "./follows.js" */
import { h } from "../dom.js";
import { inOrder, pathOf } from "../dungeon/folders.js";
import { grid } from "../forms/fields.js";
import { inWords } from "../messages.js";
import { t } from "../strings.js";
import {
  bound,
  button,
  filledIn,
  fold,
  hint,
  labelled,
  select,
  textArea,
  ticked,
  unfolded,
  valueList,
  veil,
} from "../widgets.js";
import { change, draftOf } from "./actions.js";
import { kindOf, withSearch } from "./draft.js";
import { outcomesIn, withoutOutcome } from "./follows.js";
import { markOf } from "./terms.js";

const NOTHING_THERE = { there: false, finds: "", nothing: "" };

/**
 * @param {Site} site
 * @param {Partial<Search> | undefined} changes
 */
export function changeSearch(site, changes) {
  change(site, (old, table) =>
    withSearch(old, changes && { ...NOTHING_THERE, ...old.search, ...changes }, table),
  );
}

/** @param {Site} site */
export function searchSwitch(site) {
  const draft = draftOf(site);
  const { there, finds } = draft.search ?? NOTHING_THERE;
  if (!draft.search && markOf(kindOf(draft, site.link.mirror), draft.terms) !== "search")
    return undefined;
  const box = textArea(bound(finds, (finds) => changeSearch(site, { finds })));
  return [
    ticked(
      [t("follows.there"), veil()],
      bound(there, (there) => changeSearch(site, { there })),
    ),
    there && labelled(t("follows.finds"), box, { name: "call search.finds" }),
  ];
}

/**
 * @param {Site} site
 * @param {Form} form
 */
export function followsFold(site, form) {
  const [draft, table] = [draftOf(site), site.link.mirror];
  const kind = kindOf(draft, table);
  const held = outcomesIn(kind, draft.then);
  const choices = [
    ...(kind.outcomes.length > 1 ? kind.outcomes : []),
    { value: "any", label: t("follows.any") },
  ];
  /** @type {Form["change"]} */
  const set = (path, value) =>
    change(site, (old) => ({ ...old, then: { ...old.then, [path]: value } }));
  /** @param {string} outcome */
  const entry = (outcome) => {
    const label = [...kind.outcomes, ...choices].find(({ value }) => value === outcome)?.label;
    const drop = () => change(site, (old) => ({ ...old, then: withoutOutcome(old.then, outcome) }));
    return h(
      "div.vr-card.vr-follows",
      { key: outcome, role: "group", "aria-label": label },
      h(
        "div.vr-bar",
        {},
        h("strong", {}, label),
        button(t("common.remove"), drop, { look: "quiet" }),
      ),
      grid(fieldsOf(outcome, table), { ...form, typed: draft.then, change: set }),
    );
  };
  const free = choices.filter(({ value }) => !held.includes(value));
  const adding = select(
    bound("", (outcome) => set(`then.${outcome}.whisper`, "")),
    free,
    { blank: "—" },
  );
  return fold(unfolded("call follows"), [t("follows.title"), filledIn(held.length)], () => [
    held.map(entry),
    free.length > 0 && labelled(t("follows.add"), adding),
    hint(t("follows.help")),
  ]);
}

/**
 * What the bridge says would follow each outcome.
 * @param {Site} site
 * @param {P.Previewed} previewed
 */
export function consequenceList(site, { then = {} }) {
  const { outcomes } = kindOf(draftOf(site), site.link.mirror);
  const pairs = outcomes
    .filter(({ value }) => value in then)
    .map(({ value, label }) => ({
      label,
      value: then[value].map((line) => h("p", {}, inWords(line))),
    }));
  return (
    pairs.length > 0 &&
    h("div.vr-consequences", {}, h("h2", {}, t("follows.title")), valueList(pairs))
  );
}

/**
 * @param {string} outcome
 * @param {Form["table"]} table
 * @returns {P.Field[]}
 */
function fieldsOf(outcome, table) {
  const choices = inOrder(table).map((plan) => ({ value: plan.id, label: pathOf(plan) }));
  /** @type {P.Field[]} */
  const fields = [
    { widget: "text", name: "whisper", label: t("follows.whisper") },
    { widget: "text", name: "damage", label: t("follows.damage") },
    { widget: "choice", name: "fire", label: t("follows.fire"), choices },
    { widget: "text", name: "modifier.name", label: t("follows.modifier") },
    { widget: "number", name: "modifier.value", label: t("modifier.value") },
    { widget: "number", name: "modifier.turns", label: t("modifier.turns") },
    { widget: "switch", name: "modifier.shown", label: t("follows.shown") },
  ];
  return fields.map((field) => ({ ...field, name: `then.${outcome}.${field.name}` }));
}
