// Actors become the bridge's characters, under their uuids.
import { Refusal } from "../link/link.js";
import { nested } from "../systems/index.js";
import { explain } from "../ui/messages.js";
import { t } from "../ui/strings.js";
import { shownAs } from "./names.js";
import { link, report, notify } from "./session.js";
import { sheetOf } from "./system.js";

/** @typedef {{read: string, underway?: string, done: Promise<void>}} Sent */

const MOST_UNREAD = 50;

/** @type {Map<string, Sent>} What was last sent for each actor. */
const sent = new Map();

/**
 * Make sure that the bridge has these actors, and return their ids there.
 * @param {(Actor.Implementation | null | undefined)[]} actors
 * @param {(Token.Implementation | null | undefined)[]} [tokens] Those by which they were picked.
 */
export async function introduce(actors, tokens = canvas.tokens?.controlled ?? []) {
  const picked = tokens.flatMap((token) => token?.document ?? []);
  const distinct = [...new Set(actors.filter((actor) => !!actor))];
  const wanted = distinct.filter(
    (actor) => link.steward || !isKnownAs(actor, shownAs(actor, knownName(actor), picked)),
  );
  await syncAll(wanted, picked);
  return distinct.map((actor) => actor.uuid);
}

export function followActors() {
  if (!game.user.isGM) return;
  link.mirror.on("state", () => sent.clear());
  link.mirror.on("character", (id) => id && !link.mirror.character.has(id) && sent.delete(id));
  link.on("steward", resync);
  Hooks.on("updateSetting", (setting) => setting.key === "veilroll.mapping" && resync());
  Hooks.on("createSetting", (setting) => setting.key === "veilroll.mapping" && resync());
  for (const hook of /** @type {const} */ ([
    "createUser",
    "updateUser",
    "deleteUser",
    "deleteActor",
    "deleteScene",
  ])) {
    Hooks.on(hook, () => void resync());
  }
  Hooks.on("deleteToken", (token) => void (token.actorLink ? follow(token.actor) : resync()));
  Hooks.on("updateScene", (_scene, changes) => void ("active" in changes && resync()));
  Hooks.on("createActor", (actor) => follow(actor));
  Hooks.on("updateActor", (actor) => follow(actor));
  for (const hook of /** @type {const} */ (["createToken", "updateToken"])) {
    Hooks.on(hook, (/** @type {TokenDocument.Implementation} */ token) => {
      follow(token.actor);
      if (!token.actorLink && token.actor?.hasPlayerOwner) follow(token.baseActor);
    });
  }
  // Worn armour and effects change derived numbers, such as armour class.
  for (const verb of /** @type {const} */ (["create", "update", "delete"])) {
    for (const noun of /** @type {const} */ (["Item", "ActiveEffect"])) {
      Hooks.on(`${verb}${noun}`, (/** @type {{parent: unknown}} */ { parent }) => follow(parent));
    }
  }
  Hooks.on("canvasReady", () => {
    const known = onScene().filter((actor) => actor && knownName(actor));
    if (link.status === "online")
      introduce([...played(onScene()), ...known]).catch(reportUnlessOffline);
  });
}

/** @param {string} id */
export function actorOf(id) {
  if (!/^(Actor|Scene)\./.test(id)) return undefined;
  return asActor(foundry.utils.fromUuidSync(id, { strict: false }));
}

/** @param {unknown} document */
function asActor(document) {
  return document instanceof CONFIG.Actor.documentClass ? document : undefined;
}

function onScene() {
  return (canvas.tokens?.placeables ?? []).map((token) => token.actor);
}

function onActiveScene() {
  return [...(game.scenes.active?.tokens ?? [])].map((token) => token.actor);
}

/**
 * A player's actor and its unlinked tokens are one person, who is wherever the active scene is.
 * @param {Actor.Implementation} actor
 */
function standingOf(actor) {
  const { token, hasPlayerOwner: played } = actor;
  if (token) return { base: token.baseActor?.uuid, offstage: played && !token.parent?.active };
  const doubles = played ? [...(game.scenes.active?.tokens ?? [])] : [];
  const placed = doubles.filter((one) => one.baseActor === actor);
  return { offstage: placed.length > 0 && placed.every((one) => !one.actorLink) };
}

/**
 * Players' actors are synced unasked. Were one first synced for a check, its owner would get
 * the sheet at that moment, and could tell that the GM was up to something.
 * @param {(Actor.Implementation | null | undefined)[]} actors
 */
function played(actors) {
  return actors.filter((actor) => !!actor).filter((actor) => actor.hasPlayerOwner);
}

/** @param {unknown} document */
function follow(document) {
  const actor = asActor(document);
  if (!link.steward || !actor || actor.pack) return;
  // An unlinked token's actor changes with the one that it was made from.
  const heirs = [...link.mirror.character.keys()].filter((id) => id.endsWith(actor.uuid));
  syncAll([...played([actor]), ...heirs.flatMap((id) => actorOf(id) ?? [])]).catch(
    reportUnlessOffline,
  );
}

async function resync() {
  if (!link.steward) return;
  const known = link.mirror.cast.filter(({ synced }) => synced);
  const remembered = new Set(
    [...link.mirror.fact.values()].map(({ fact }) => "character" in fact && fact.character),
  );
  // One that the GM has entered anything for outlives its actor, which may yet be brought back.
  const spent = known.filter(
    ({ id, entered, modifiers }) =>
      !actorOf(id) && !Object.keys(entered).length && !modifiers && !remembered.has(id),
  );
  try {
    await syncAll([
      ...played([...game.actors, ...onScene(), ...onActiveScene()]),
      ...known.flatMap(({ id }) => actorOf(id) ?? []),
    ]);
    for (const { id } of spent) {
      if (link.mirror.character.has(id)) await link.request("delete_character", { character: id });
    }
  } catch (error) {
    reportUnlessOffline(error);
  }
}

/**
 * The panel already says that the bridge is away, and the next steward syncs everything.
 * @param {unknown} error
 */
function reportUnlessOffline(error) {
  if (link.status === "online" && !(error instanceof Refusal && error.code === "not_found"))
    report(error);
}

/** @param {Actor.Implementation} actor */
function knownName(actor) {
  return link.mirror.character.get(actor.uuid)?.name;
}

/**
 * @param {Actor.Implementation} actor
 * @param {ReturnType<typeof shownAs>} shown
 */
function isKnownAs(actor, { name, portrait }) {
  const known = link.mirror.castMember(actor.uuid);
  return known?.name === name && (known.portrait ?? "") === portrait;
}

/**
 * @param {Actor.Implementation[]} actors
 * @param {TokenDocument.Implementation[]} [picked]
 */
async function syncAll(actors, picked) {
  const players = game.users.filter((user) => !user.isGM); // Foundry counts a GM as owning everything.
  for (const actor of actors) {
    const owners = players
      .filter((user) => actor.testUserPermission(user, "OWNER"))
      .map((user) => user.id);
    const before = sent.get(actor.uuid);
    // The bridge has not yet heard of a name that is on its way.
    const shown = shownAs(actor, before?.underway ?? knownName(actor), picked);
    const identity = { id: actor.uuid, ...shown, owners };
    const [fields, standing] = [sheetOf(actor), standingOf(actor)];
    const read = JSON.stringify([identity, fields, standing]);
    if (before?.read !== read || !(before.underway || isKnownAs(actor, shown))) {
      /** @type {Sent} */
      const now = { read, underway: shown.name, done: sync(identity, fields, standing) };
      now.done = now.done.finally(() => (now.underway = undefined));
      sent.set(actor.uuid, now);
    }
    await sent.get(actor.uuid)?.done.catch((error) => {
      sent.delete(actor.uuid);
      throw error;
    });
  }
}

/**
 * A value that the bridge cannot read is left out, so that a check reports the gap instead of
 * using the number from before.
 * @param {{id: string, name: string, owners: string[]}} identity
 * @param {Record<string, unknown>} fields
 * @param {ReturnType<typeof standingOf>} standing
 * @param {Record<string, string>} [unread] Why each value was left out.
 * @returns {Promise<void>}
 */
async function sync(identity, fields, standing, unread = {}) {
  const told = link.mirror.castMember(identity.id)?.unread ?? [];
  try {
    const character = { ...nested(fields), ...identity };
    await link.request("sync_actor", { character, ...standing, unread });
  } catch (error) {
    const path = error instanceof Refusal && error.field?.replace(/^character\.|\[\d+\]$/g, "");
    const faulty = Object.keys(fields).filter(
      (key) => path && (`${path}.`.startsWith(`${key}.`) || key.startsWith(`${path}.`)),
    );
    if (!faulty.length) throw error;
    const weapon = faulty[0].match(/^weapons\.(.*)/s)?.[1];
    const reason = `${weapon ? `${weapon}: ` : ""}${explain(error)}`.slice(0, 200);
    const rest = Object.entries(fields).filter(([key]) => !faulty.includes(key));
    const causes = [...Object.entries(unread), [faulty[0].slice(0, 200), reason]];
    await sync(
      identity,
      Object.fromEntries(rest),
      standing,
      Object.fromEntries(causes.slice(0, MOST_UNREAD)),
    );
    if (!told.includes(reason) && link.mirror.castMember(identity.id)?.unread?.includes(reason))
      notify("warn", t("foundry.unreadValue", { name: identity.name, reason }));
  }
}
