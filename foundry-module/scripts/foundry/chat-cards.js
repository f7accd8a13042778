// Drawing Veilroll's chat messages. A GM's browser puts the whole call in place of what is stored.
/** @import { Entry } from "../link/mirror.js" */
import { answerTo } from "../ui/answers.js";
import { callIdOf } from "../ui/cards/calls.js";
import { publicCard } from "../ui/cards/card.js";
import { gmCard } from "../ui/cards/gm-card.js";
import { gmPost } from "../ui/cards/gm-post.js";
import { postCard } from "../ui/cards/post.js";
import { element, h, patch } from "../ui/dom.js";
import { mount } from "../ui/screen.js";
import { TABLE } from "../ui/shell.js";
import { cell, dependOn } from "../ui/state.js";
import { t } from "../ui/strings.js";
import { troubleNotice } from "../ui/trouble.js";
import { seen } from "./seen.js";
import { link } from "./session.js";
import { site } from "./window.js";

const connections = cell("connections", 0);

/** @param {string} id Of a call. */
function changesTo(id) {
  return cell(`changes to ${id}`, 0);
}

/**
 * @param {ChatMessage.Implementation} [message]
 * @returns {Entry[]}
 */
export function entriesOf(message) {
  return [JSON.parse(message?.getFlag("veilroll", "entry") ?? "[]")].flat();
}

/**
 * @param {Entry[]} entries
 * @param {string} place
 */
export function storedCard(entries, place) {
  const [[first], stage] = [entries, { ...site, portraits: true, place }];
  if (first.view === "post") return postCard(first, stage);
  return publicCard(
    entries.filter((entry) => entry.view !== "post"),
    stage,
  );
}

export function drawCards() {
  Hooks.on("renderChatMessageHTML", (message, frame) => {
    const content = frame.querySelector(".message-content");
    const stored = message.getFlag("veilroll", "entry");
    if (!content) return;
    if (!message.author?.isGM) {
      if (!stored && !content.querySelector(".veilroll, .veilroll-message")) return;
      const name = message.author?.name ?? "?";
      patch(content, [h("p", {}, t("foundry.forged", { name })), h("p", {}, content.textContent)]);
    } else if (stored) {
      const [id, entries] = [message.id ?? "", entriesOf(message)];
      const root = element(h("div.veilroll", { "data-place": id }));
      content.replaceChildren(mount(root, () => [card(entries, id), troubleNotice(id)]));
      seen.add("card");
      // On the message's frame, where its content cannot put a class.
      frame.classList.add("veilroll-message");
    }
  });
  link.mirror.on(
    "entry",
    (entry) => game.user.isGM && changesTo(callIdOf(entry)).step((n) => n + 1),
  );
  link.mirror.on("state", () => connections.step((count) => count + 1));
}

/**
 * @param {Entry[]} entries
 * @param {string} place The message's id.
 */
function card(entries, place) {
  const [first] = entries;
  if (!game.user.isGM) return storedCard(entries, place);
  if (first.view === "post") return gmPost(first, { ...site, place });
  dependOn(TABLE);
  const request = { check: first.id, call: place !== first.id };
  const changes = [connections.get(), changesTo(first.group_id).get()];
  const answer =
    link.welcome && answerTo(`message ${place}`, changes, () => link.request("look", request));
  const checks = answer?.value?.checks;
  // A card from another table, or from before a restore, stays as the players see it.
  return checks ? gmCard(checks, { ...site, place }) : storedCard(entries, place);
}
