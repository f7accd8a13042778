// Initiative, from the bridge to Foundry's tracker.
/** @import * as P from "#protocol" */
import { numbersOf } from "../ui/cast.js";
import { t } from "../ui/strings.js";
import { introduce } from "./actors.js";
import { link, report } from "./session.js";
import { system, wrap } from "./system.js";
import { queueWrite } from "./writes.js";

const MOST_A_CALL = 100;

/** @typedef {Combatant.Implementation | CombatantGroup.Implementation} Place In the order. */

export function followInitiative() {
  /** @type {WeakMap<Place, string>} The call that last gave each its number. */
  const given = new WeakMap();
  link.on("initiative", ({ character_id: id, group_id: call, total, own = false }) => {
    const write = async () => {
      const theirs = game.combat?.combatants.filter(({ actor }) => actor?.uuid === id) ?? [];
      for (const place of theirs.map(placeOf).filter((one) => given.get(one) !== call)) {
        await put(place, total, own);
        given.set(place, call);
      }
    };
    queueWrite("initiative", write, () => {}, report);
  });
  const method = system()?.rerolls;
  if (method) wrap("Combat", method, keepingOurs);
}

/**
 * Only the order reaches the tracker: the checks are secret, so they add nothing to chat. A number
 * that a player rolled is kept.
 */
export async function rollInitiative() {
  const combatants = game.combat?.combatants.filter(({ actor }) => !!actor) ?? [];
  if (!combatants.length) throw new Error(t("foundry.noCombat"));
  const due = combatants.filter((combatant) => !isPlayers(combatant));
  const alone = await introduce(due.filter(({ group }) => !group).map(({ actor }) => actor));
  for (let first = 0; first < alone.length; first += MOST_A_CALL) {
    await roll(alone.slice(first, first + MOST_A_CALL));
  }
  // A side rolls one plain die, so the bonus of the member who stands for it is taken off again.
  for (const { actor } of new Map(
    due.filter(({ group }) => group).map((c) => [c.group, c]),
  ).values()) {
    const [id] = await introduce([actor]);
    await roll([id], -(numbersOf(link.mirror.castMember(id)).initiative ?? 0));
  }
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
  if (combatant) await put(placeOf(combatant), roll.total, post.role === "player");
}

/** @param {string[]} characters */
function roll(characters, modifier = 0) {
  const terms = { kind: "initiative", modifier };
  return link.request("call", { characters, terms, disclosure: "secret" });
}

/**
 * A group's number hides those of its members.
 * @param {Combatant.Implementation} combatant
 * @returns {Place}
 */
function placeOf(combatant) {
  return /** @type {Place | null} */ (combatant.group) ?? combatant;
}

/**
 * @param {Place} place
 * @param {number} initiative
 * @param {boolean} own A player rolled it.
 */
function put(place, initiative, own) {
  const marks = { "flags.veilroll.rolled": initiative, "flags.veilroll.own": own };
  return /** @type {Combatant.Implementation} */ (place).update({ initiative, ...marks });
}

/**
 * What Veilroll last gave it, if it has that still.
 * @param {Place} place
 */
function ours(place) {
  const held = /** @type {Combatant.Implementation} */ (place);
  const rolled = held.getFlag("veilroll", "rolled");
  return rolled === held.initiative ? { rolled, own: held.getFlag("veilroll", "own") } : undefined;
}

/** @param {Combatant.Implementation} combatant */
function isPlayers(combatant) {
  const place = placeOf(combatant);
  const played = !combatant.group && combatant.actor?.hasPlayerOwner;
  return typeof place.initiative === "number" && (ours(place)?.own ?? Boolean(played));
}

/**
 * Beginning the combat must not undo what was rolled for it. Later rounds are the system's own.
 * @this {Combat.Implementation}
 * @param {() => unknown} reroll
 */
async function keepingOurs(reroll) {
  const all = [...this.combatants];
  const kept = all.map((combatant) => (this.round === 1 ? ours(combatant) : undefined));
  if (all.length && kept.every(Boolean)) return;
  await reroll();
  for (const [place, was] of kept.entries()) {
    if (typeof was?.rolled === "number") await put(all[place], was.rolled, Boolean(was.own));
  }
}
