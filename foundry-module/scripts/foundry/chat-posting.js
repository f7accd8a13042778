// A call is one chat message. It holds only the views that the bridge made for a bystander, so a
// secret check leaves no row in it.
/** @import * as P from "#protocol" */
/** @import { Entry } from "../link/mirror.js" */
import { callIdOf } from "../ui/cards/calls.js";
import { element } from "../ui/dom.js";
import { same } from "../ui/forms/values.js";
import { explain } from "../ui/messages.js";
import { t } from "../ui/strings.js";
import { entriesOf, storedCard } from "./chat-cards.js";
import { takeInitiative } from "./combat.js";
import { link, report } from "./session.js";
import { queueWrite } from "./writes.js";

const MOST_REMEMBERED = 500;
const SET_ASIDE_MS = 60_000;

/** @type {Map<string, {card: P.Card, entries: Entry[]}>} What this steward last wrote, by message. */
const written = new Map();

export function postCards() {
  link.on("card", offer);
  // A former steward's slow write can land on top of a later one.
  Hooks.on("updateChatMessage", (message) => {
    const last = written.get(message.id ?? "");
    if (last && !same(entriesOf(message), last.entries)) offer(last.card);
  });
}

/** @param {P.Card} card */
function offer(card) {
  queueWrite(
    "chat",
    () => post(card),
    () => link.request("card_posted", { card_id: card.card_id }),
    (error) => {
      // The bridge keeps it, so it is tried again without holding up the cards after it.
      report(t("foundry.cardFailed", { reason: explain(error) }));
      const term = link.steward;
      setTimeout(() => link.steward === term && offer(card), SET_ASIDE_MS);
    },
  );
}

/** @param {string} id */
function ours(id) {
  const message = game.messages.get(id);
  return message?.author?.isGM ? message : undefined;
}

/** @param {P.Card} card */
async function post(card) {
  const { entry, speaker } = card;
  // A world can hold messages of one check each, under the check's id.
  const id = ours(entry.id) ? entry.id : callIdOf(entry);
  const [last, held] = [written.get(id)?.entries, entriesOf(ours(id))];
  if (same(held, last) && held.some((known) => same(known, entry))) return;
  const entries = await current(card, id);
  written.set(id, { card, entries });
  if (written.size > MOST_REMEMBERED) written.delete([...written.keys()][0]);
  const existing = ours(id);
  if (!entries.length || same(entriesOf(existing), entries)) return;
  const data = {
    content: inert(element(storedCard(entries, id))),
    flags: { veilroll: { entry: JSON.stringify(entries) } },
  };
  if (existing) return void (await existing.update(data));
  await game.messages.get(id)?.delete(); // A player who saw the id may have taken it first.
  if (entry.view === "post") await takeInitiative(entry, speaker ?? undefined);
  // Said outright, so that the GM's roll mode has no part in it.
  const everyone = { whisper: [], blind: false, speaker: { alias: t("foundry.title") } };
  await ChatMessage.create({ _id: id, ...data, ...everyone }, { keepId: true });
}

/**
 * @param {P.Card} card
 * @param {string} message
 * @returns {Promise<Entry[]>} All that the message is to hold.
 */
async function current({ entry, at }, message) {
  // The first of a call's players to roll is not kept waiting: any others get cards of their own.
  if (entry.view === "post" || (at > entry.at && !ours(message))) return [entry];
  const call = message !== entry.id;
  const { checks } = await link.request("look", { check: entry.id, call, scope: "recap" });
  return checks.filter(
    ({ id, status }) => ["rolled", "void"].includes(status) && !(call && ours(id)),
  );
}

/**
 * Foundry would turn `[[1d6]]` or `@UUID[…]` in a message into a roll or a link. An invisible
 * joiner after each opening sign keeps them text.
 * @param {HTMLElement} card
 */
function inert(card) {
  const texts = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    texts.currentNode.nodeValue = texts.currentNode.nodeValue?.replace(/[[@&]/g, "$&\u2060") ?? "";
  }
  for (const titled of card.querySelectorAll("[title]")) titled.removeAttribute("title");
  return card.outerHTML;
}
