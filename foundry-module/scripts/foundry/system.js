// The world's game system, as far as Veilroll knows it.
import { readMapping, readSheet, SYSTEMS } from "../systems/index.js";

export function system() {
  return SYSTEMS[game.system.id];
}

function mapping() {
  return readMapping(game.settings.get("veilroll", "mapping")).paths;
}

/** @returns {Record<string, string>} Where each of a sheet's numbers is kept on an actor. */
export function paths() {
  return { ...system()?.paths, ...mapping() };
}

/** @param {Actor.Implementation} actor */
export function sheetOf(actor) {
  return readSheet(actor, system(), mapping(), systemSetting);
}

/** @param {string} name Another version of the system may not have it. */
function systemSetting(name) {
  const [scope, key] = /** @type {["core", "rollMode"]} */ (
    /** @type {unknown} */ ([game.system.id, name])
  );
  return game.settings.settings.has(`${scope}.${key}`) ? game.settings.get(scope, key) : undefined;
}

/**
 * Through libWrapper if it is on, so that other modules' wrappers of the same method still work.
 * @param {"Actor" | "Combat"} type
 * @param {string} name
 * @param {(this: any, wrapped: (...given: unknown[]) => unknown, ...given: unknown[]) => unknown} wrapper
 */
export function wrap(type, name, wrapper) {
  const { prototype } = CONFIG[type].documentClass;
  const original = Reflect.get(prototype, name);
  if (typeof original !== "function") return;
  if (game.modules.get("lib-wrapper")?.active) {
    const target = `CONFIG.${type}.documentClass.prototype.${name}`;
    Reflect.get(globalThis, "libWrapper").register("veilroll", target, wrapper, "MIXED");
    return;
  }
  Reflect.set(
    prototype,
    name,
    /** @this {unknown} */ function (/** @type {unknown[]} */ ...given) {
      return wrapper.call(this, original.bind(this), ...given);
    },
  );
}
