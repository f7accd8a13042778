/** @import * as P from "#protocol" */
import { t } from "../ui/strings.js";
import { introduce } from "./actors.js";
import { link } from "./session.js";

/** Only the order reaches the tracker: the checks are secret, so they add nothing to chat. */
export async function rollInitiative() {
  const { combat } = game;
  const combatants = combat?.combatants.filter(({ actor }) => !!actor) ?? [];
  if (!combat || !combatants.length) throw new Error(t("foundry.noCombat"));
  const updates = [];
  for (const { id, actor } of combatants) {
    const characters = await introduce([actor]);
    const called = await link.request("call", {
      characters,
      terms: { kind: "initiative" },
      disclosure: "secret",
    });
    const [check] = (await link.request("look", { check: called.checks[0] })).checks;
    if (check.view === "gm") updates.push({ _id: id, initiative: check.total });
  }
  await combat.updateEmbeddedDocuments("Combatant", updates);
}

/**
 * A post's `[init]` goes to its speaker, or else to its author's only combatant.
 * @param {P.Post} post
 * @param {string} [speaker]
 */
export async function takeInitiative(post, speaker) {
  const roll = post.parts
    .filter((part) => typeof part !== "string")
    .find((part) => part.initiative);
  const { combat } = game;
  if (!roll || !combat) return;
  const author = game.users.get(post.user);
  const theirs = combat.combatants.filter(
    ({ actor }) =>
      post.role === "gm" || Boolean(author && actor?.testUserPermission(author, "OWNER")),
  );
  const only = post.role === "player" && theirs.length === 1 ? theirs[0] : undefined;
  const combatant = theirs.find(({ actor }) => speaker && actor?.uuid === speaker) ?? only;
  if (combatant?.id) await combat.setInitiative(combatant.id, roll.total);
}
