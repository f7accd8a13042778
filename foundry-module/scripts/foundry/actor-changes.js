// Each change goes to the actor in one write with its own random id, so none is made twice.
/** @import * as P from "#protocol" */
import { valueAt } from "../systems/index.js";
import { explain } from "../ui/messages.js";
import { t } from "../ui/strings.js";
import { actorOf } from "./actors.js";
import { link, report } from "./session.js";
import { paths as knownPaths } from "./system.js";
import { Hopeless, queueWrite } from "./writes.js";

/** @type {Map<string, {earlier: Set<string>, id: string, update?: object}>} By actor. */
const written = new Map();

export function changeActors() {
  link.on("actor_change", (change) => {
    /** @param {Pick<P.ActorChanged, "added" | "now" | "failure">} result */
    const confirm = (result) =>
      link.request("actor_changed", { change_id: change.change_id, ...result });
    queueWrite(
      change.character_id,
      () => make(change),
      confirm,
      (error) => confirm({ failure: explain(error).slice(0, 500) || "?" }),
    );
  });
  link.on("steward", () => written.clear());
  Hooks.on("updateActor", (actor) => {
    if (overtaken(actor))
      queueWrite(
        actor.uuid,
        () => mend(actor),
        () => {},
        report,
      );
  });
}

/**
 * @param {P.ActorChange} change
 * @returns {Promise<Pick<P.ActorChanged, "added" | "now">>}
 */
async function make({ change_id: id, character_id: uuid, add = {}, put = {}, only_if = {} }) {
  const actor = actorOf(uuid);
  if (!actor) throw new Hopeless(t("foundry.actorGone"));
  await mend(actor);
  if (actor.getFlag("veilroll", "change") === id) {
    remember(uuid, id);
    return {};
  }
  const paths = knownPaths();
  /** @param {string} field */
  const read = (field) => {
    // The stored number, without what active effects add to it.
    const value = paths[field] ? Number(valueAt(actor.toObject().system, paths[field])) : NaN;
    if (Number.isNaN(value)) throw new Hopeless(t("foundry.cannotWrite", { field }));
    return value;
  };
  const fields = Object.keys({ ...add, ...put }).filter((f) => (only_if[f] ?? read(f)) === read(f));
  const before = Object.fromEntries(fields.map((field) => [field, read(field)]));
  const values = fields.map((f) => [`system.${paths[f]}`, put[f] ?? before[f] + add[f]]);
  const update = { ...Object.fromEntries(values), "flags.veilroll.change": id };
  // Foundry returns nothing if another module's hook has called the update off.
  const declined = !(await actor.update(update)) && actor.getFlag("veilroll", "change") !== id;
  if (declined) throw new Hopeless(t("foundry.declined"));
  remember(uuid, id, update);
  /** @param {(field: string) => number} value */
  const each = (value) =>
    Object.fromEntries(Object.keys(add).map((f) => [f, Math.round(value(f))]));
  return { added: each((field) => read(field) - before[field]), now: each(read) };
}

/**
 * @param {string} uuid
 * @param {string} id
 * @param {object} [update] Left out if another browser wrote it.
 */
function remember(uuid, id, update) {
  const last = written.get(uuid);
  if (last?.id === id) return;
  written.set(uuid, { earlier: last ? last.earlier.add(last.id) : new Set(), id, update });
}

/**
 * Whether a former steward's slow write has landed on top of a later change.
 * @param {Actor.Implementation} actor
 */
function overtaken(actor) {
  const last = written.get(actor.uuid);
  return last?.earlier.has(actor.getFlag("veilroll", "change") ?? "") ? last.update : undefined;
}

/** @param {Actor.Implementation} actor */
async function mend(actor) {
  const update = overtaken(actor);
  if (update) await actor.update(update);
}
