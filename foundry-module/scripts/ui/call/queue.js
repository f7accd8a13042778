// What waits for the GM: proposals, rolls that are due, and whispers not yet seen.
/** @import * as P from "#protocol" */
/** @import { Site } from "../site.js" */
import { heading } from "../cards/card.js";
import { portrait } from "../cards/figures.js";
import { audienceChoice } from "../cards/hearers.js";
import { h } from "../dom.js";
import { cell } from "../state.js";
import { t } from "../strings.js";
import { currentTab } from "../tabs.js";
import { button, hint, labelled, textInput } from "../widgets.js";
import { compose, showResults } from "./actions.js";
import { tryCard } from "./tries.js";

const MOST_SHOWN = 30;
/** @type {import("../state.js").Cell<string[]>} The authors of posts to the GM alone. */
const whispers = cell("whispers", /** @type {string[]} */ ([]));

/** @param {Site} site */
export function followWhispers({ link, compact }) {
  link.mirror.on("entry", (entry) => {
    const whispered = entry.view === "post" && entry.audience === "gm" && entry.role === "player";
    if (whispered && !entry.judged && (currentTab.get() || compact?.get()))
      whispers.step((old) => [...old, entry.name]);
  });
}

/** @param {Site} site */
export function queue(site) {
  const table = site.link.mirror;
  if (whispers.get().length) whispers.set([]); // They are in the results beneath.
  const [open, first] = [openProposals(site), firstTry(site)];
  return h(
    "div.vr-stack.vr-queue",
    { "aria-live": "polite" },
    open
      .slice(0, MOST_SHOWN)
      .map((one) => (one.terms ? tryCard(site, one, one === first) : proposalCard(site, one))),
    open.length > MOST_SHOWN && hint(t("queue.more", { more: open.length - MOST_SHOWN })),
    [...table.fact.values()].map((fact) => dueCard(site, fact)),
  );
}

/**
 * A line for each.
 * @param {Site} site
 */
export function waitingFor(site) {
  return [
    ...openProposals(site).map(({ name, text, label }) =>
      t("queue.proposal", { name, text: label ?? text }),
    ),
    ...[...site.link.mirror.fact.values()].filter(({ due }) => due).map(({ text }) => text),
    ...whispers.get().map((name) => t("queue.whisper", { name })),
  ];
}

/**
 * For the tabs on which the queue itself is not.
 * @param {Site} site
 */
export function waitingStrip(site) {
  const [first, ...rest] = waitingFor(site);
  const more = rest.length > 0 && h("span.vr-count", {}, `+${rest.length}`);
  const show = button(t("queue.show"), showResults, { look: "quiet" });
  return h(
    "div",
    { "aria-live": "polite" },
    first && h("div.vr-waiting", {}, h("p", {}, first), more, show),
  );
}

/** @param {Site} site */
export function firstTry(site) {
  return openProposals(site).find(({ terms }) => terms);
}

/** @param {Site} site */
function openProposals({ link }) {
  return [...link.mirror.proposal.values()].filter(({ reply }) => reply === undefined);
}

/**
 * @param {Site} site
 * @param {P.Proposal} proposal
 */
function proposalCard(site, proposal) {
  const { link } = site;
  const { id, character_id: character } = proposal;
  const reply = cell(`reply to ${id}`, "");
  const words = reply.get();
  const { audience, choice } = audienceChoice(t("queue.hears"), link.mirror, [character], id);
  /** @param {string} outcome */
  const decide = (outcome) => () =>
    link.request("call", {
      characters: [character],
      terms: { kind: "judgement" },
      outcome,
      narration: { [outcome]: words },
      disclosure: "narrative",
      audience,
      proposal_id: id,
    });
  const decline = () => link.request("decline", { proposal_id: id, reply: words });
  const face = portrait(link.mirror.castMember(character) ?? proposal, site);
  return h(
    "article.vr-card.vr-attention",
    { key: id },
    heading(face, proposal.name, t("queue.proposes"), proposal.at),
    h("p.vr-prose", {}, proposal.text),
    h("div.vr-row", {}, labelled(t("queue.reply"), textInput(reply)), choice),
    h(
      "div.vr-row",
      {},
      button(t("queue.setTerms"), () => compose(site, { characters: [character], proposal }), {
        look: "primary",
      }),
      button(t("queue.works"), decide("success")),
      button(t("queue.fails"), decide("failure")),
      button(t("queue.decline"), decline, { look: "quiet" }),
    ),
  );
}

/**
 * @param {Site} site
 * @param {P.Remembered} remembered
 */
function dueCard(site, { id, fact, text, due: terms }) {
  if (!terms || !("character" in fact)) return undefined;
  const call = button(t("queue.callIt"), () =>
    compose(site, { terms, characters: [`${fact.character}`] }),
  );
  return h(
    "article.vr-card.vr-attention",
    { key: id },
    h("div.vr-bar", {}, h("p", {}, text), call),
  );
}
