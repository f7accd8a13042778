// A player's try in the GM's queue: the check filled in, its odds, and one key to roll it.
/** @import * as P from "#protocol" */
/** @import { Values } from "../forms/values.js" */
/** @import { Site } from "../site.js" */
import { answerTo } from "../answers.js";
import { heading } from "../cards/card.js";
import { portrait } from "../cards/figures.js";
import { levelBadge } from "../cards/gm-row.js";
import { h } from "../dom.js";
import { grid, showsError } from "../forms/fields.js";
import { explain } from "../messages.js";
import { DOUBLE_MS } from "../presses.js";
import { named } from "../screen.js";
import { cell } from "../state.js";
import { t } from "../strings.js";
import { withCode } from "../trouble.js";
import { badge, button, hint, warning } from "../widgets.js";
import { compose, draftOf, lastOpponent, showResults } from "./actions.js";
import { composing, kindOf } from "./draft.js";
import { likelyOpponents } from "./line-up.js";
import { chanceOfPassing, oddsRow, percent } from "./odds.js";
import { callOf, obstacleOf, sighted } from "./request.js";
import { difficultyOf, isAttack } from "./terms.js";

const FIRST = "first try";
/** @type {Values} */
const UNTOUCHED = {};

/** Alt+Enter rolls the first try from wherever the keyboard is, but only if it is on screen. */
export function followTryKey(/** @type {Site} */ { link }) {
  let last = -Infinity;
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const panel = document.querySelector(".vr-shell");
    if (!(event.altKey && event.key === "Enter" && panel && link.welcome?.role === "gm")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat || event.timeStamp - last < DOUBLE_MS) return;
    last = event.timeStamp;
    const roll = named(panel, FIRST);
    if (roll) roll.click();
    else showResults();
  };
  document.addEventListener("keydown", press, { capture: true });
}

/**
 * @param {Site} site
 * @param {P.Proposal} proposal One with terms.
 * @param {boolean} first
 */
export function tryCard(site, proposal, first) {
  const { link } = site;
  const { id, name, label = "", text, at, search } = proposal;
  const { start, form, fields, kind, chances, reach, roll } = reading(site, proposal);
  const face = portrait(link.mirror.castMember(proposal.character_id) ?? proposal, site);
  const level = [
    levelBadge(reach.disclosure),
    reach.audience === "owners" && badge(t("card.private")),
  ];
  return h(
    "article.vr-card.vr-attention.vr-try",
    { key: id, "data-form": form.name, onkeydown: rollOnEnter },
    heading(face, name, label, at, level),
    text && h("p.vr-prose", {}, text),
    search && room(link.mirror, search),
    isAttack(kind) && likelyOpponents(site, form),
    h(
      "div.vr-try-terms",
      {},
      grid(fields, form),
      chances && kind.outcomes.length > 1 && oddsRow("", chances, kind.outcomes),
    ),
    Boolean(form.error) && !showsError(fields, form) && warning(withCode(explain(form.error))),
    h(
      "div.vr-row",
      {},
      rollButton(roll, first),
      button(t("queue.setTerms"), () => compose(site, start), { look: "quiet" }),
      button(t("queue.decline"), () => link.request("decline", { proposal_id: id }), {
        look: "quiet",
      }),
    ),
  );
}

/**
 * For the compact bar, which has no room for a try that still lacks something.
 * @param {Site} site
 * @param {P.Proposal} proposal
 * @param {() => unknown} expand
 */
export function tryLine(site, proposal, expand) {
  const { kind, chances, reach, roll, against } = reading(site, proposal);
  const text = [`${proposal.name}: ${proposal.label}`, against].filter(Boolean).join(" · ");
  return h(
    "div.vr-try",
    { key: proposal.id },
    h("p.vr-last", { title: text }, text),
    chances
      ? [
          h("strong", { title: t("bar.odds") }, percent(chanceOfPassing(chances, kind.outcomes))),
          levelBadge(reach.disclosure),
          rollButton(roll, true, true),
        ]
      : button(t("queue.show"), expand, { look: "quiet" }),
  );
}

/** @param {KeyboardEvent & import("../dom.js").Input} event */
function rollOnEnter({ key, repeat, target, currentTarget: card }) {
  const typing = /** @type {Element} */ (target).localName === "input";
  if (key === "Enter" && typing && !repeat)
    card.querySelector("button.vr-primary")?.dispatchEvent(new MouseEvent("click"));
}

/**
 * @param {() => unknown} roll
 * @param {boolean} first
 */
function rollButton(roll, first, brief = false) {
  const keyed = first && {
    "data-name": FIRST,
    "aria-keyshortcuts": "Alt+Enter",
    title: t("tries.key"),
  };
  const label = [
    t("tries.roll"),
    first && !brief && h("kbd", { "aria-hidden": "true" }, t("tries.key")),
  ];
  return button(label, roll, { look: "primary", key: "roll", ...keyed });
}

/**
 * @param {Site["link"]["mirror"]} table
 * @param {P.Searching} search
 */
function room(table, { folder, prepared_id: id, edited }) {
  const plan = table.prepared.get(id ?? "");
  const finds = plan?.search?.finds?.trim();
  const parts = [
    folder,
    plan?.name,
    finds ? t("places.finds", { words: finds }) : t("places.empty"),
  ];
  return [hint(parts.filter(Boolean).join(" · ")), edited && warning(t("tries.edited"))];
}

/**
 * The card shows and sends this one reading. Of the GM's own draft it takes only the level.
 * @param {Site} site
 * @param {P.Proposal} proposal
 */
function reading(site, proposal) {
  const { link } = site;
  const table = link.mirror;
  const { id, character_id: character, search } = proposal;
  const given = search?.terms ?? proposal.terms ?? { kind: "" };
  const known = table.kind(given.kind);
  const own = cell(`terms of ${id}`, UNTOUCHED);
  const opponent = isAttack(known) ? lastOpponent(link, character) : undefined;
  const terms = { ...known?.samples, opponent, ...given, ...own.get(), kind: given.kind };
  const prepared = table.prepared.get(search?.prepared_id ?? "");
  const start = { characters: [character], terms, proposal, prepared };
  const draft = composing(draftOf(site), start, table);
  const kind = kindOf(draft, table);
  const call = callOf(draft, table);
  const aimless = isAttack(kind) && !terms.opponent && new Error(t("tries.noOpponent"));
  const obstacle = known ? aimless || obstacleOf(draft, table) : new Error(t("call.ruleSetOff"));
  const question = { characters: [character], terms: search?.terms ?? call.terms };
  const ask = () => link.request("odds", question);
  const answer = obstacle ? undefined : answerTo(`try ${id}`, [question, table.revision], ask);
  const hard = isAttack(kind)
    ? kind.fields.find(({ name }) => name === "modifier")
    : difficultyOf(kind);
  const wanted = search
    ? []
    : kind.fields.filter((f) => f === hard || (f.required && !Object.hasOwn(given, f.name ?? "")));
  /** @type {P.Field[]} */
  const fields = wanted.map((f) => (f.widget === "slider" ? { ...f, widget: "number" } : f));
  const form = {
    name: `try ${id}`,
    table,
    typed: terms,
    characters: [character],
    error: obstacle ?? answer?.error,
    /** @type {(name: string, value: unknown) => void} */
    change: (name, value) => own.step((old) => ({ ...old, [name]: value })),
  };
  const roll = () => {
    if (search) return link.request("allow", { proposal_id: id });
    if (obstacle) throw obstacle;
    return link.request("call", { ...sighted(call, site), ask: false });
  };
  /** @type {import("./reach.js").Reach} */
  const reach = search ? { disclosure: "narrative", audience: "table" } : draft.ladder.shown;
  const against = typeof terms.opponent === "string" && table.character.get(terms.opponent)?.name;
  return {
    start,
    form,
    fields,
    kind,
    reach,
    roll,
    against,
    chances: answer?.value?.odds[character],
  };
}
