// What the module assumes of Foundry and of the game system, each with a test of it.
import { randomId } from "../link/channel.js";
import { valueAt } from "../systems/index.js";
import { actorOf } from "./actors.js";
import { rollMode } from "./chat-commands.js";
import { animate, prebuiltRoll } from "./dice-so-nice.js";
import { seen } from "./seen.js";
import { paths, sheetOf, system } from "./system.js";

const MOST_ACTORS = 200;
const MODES = "publicroll gmroll blindroll selfroll public gm blind self ic".split(" ");

/**
 * A test gives `undefined` if it has had nothing to go on, and a list for what it could not find.
 * Whatever it gives goes into a report, so that holds no name and no value from the world.
 * @type {Record<string, () => boolean | string[] | undefined | Promise<boolean>>}
 */
export const ASSUMPTIONS = {
  roll() {
    const roll = prebuiltRoll(20, [17, 4]);
    animate(roll);
    return roll.total === 21 && roll.dice[0].results.map(({ result }) => result).join() === "17,4";
  },
  chat: witnessed("command"),
  signs: witnessed("signs"),
  mode: () => MODES.includes(`${rollMode()}`),
  async message() {
    const [id, flags] = [randomId().slice(0, 16), { veilroll: { probe: "kept" } }];
    await ChatMessage.create(
      { _id: id, content: "Veilroll", whisper: [game.user.id], flags },
      { keepId: true },
    );
    const made = game.messages.get(id);
    const whole = made?.author?.isGM === true && made.getFlag("veilroll", "probe") === "kept";
    await made?.delete();
    return whole;
  },
  card: witnessed("card"),
  journal: witnessed("journal"),
  hotbar: witnessed("hotbar"),
  control: witnessed("control"),
  hud: witnessed("hud"),
  header: witnessed("header"),
  keys: () =>
    game.keybindings.get("veilroll", "opponent").every(({ key }) => typeof key === "string"),
  clock: witnessed("clock"),
  tokens() {
    const placed = (canvas.tokens?.placeables ?? []).filter(({ actor }) => actor);
    const sound = placed.every(
      ({ actor, document: token, renderFlags }) =>
        actor &&
        actorOf(actor.uuid) === actor &&
        (token.actorLink
          ? actor.getDependentTokens({ linked: true }).includes(token)
          : token.baseActor) &&
        typeof token.ring.enabled === "boolean" &&
        typeof renderFlags.set === "function" &&
        typeof actor.statuses.has(CONFIG.specialStatusEffects.INVISIBLE) === "boolean",
    );
    return placed.length ? sound : undefined;
  },
  paths() {
    const actors = someActors();
    // A path may be a character's alone or a monster's, so one actor that has it is enough.
    const missing = Object.values(paths()).filter((path) =>
      actors.every((actor) => valueAt(actor.system, path) === undefined),
    );
    return actors.length && system() ? missing : undefined;
  },
  weapons() {
    const sheets = someActors()
      .filter(({ items }) => items.some(({ type }) => `${type}` === "weapon"))
      .map(sheetOf);
    const read = sheets.flatMap((sheet) =>
      Object.entries(sheet).filter(([key]) => key.startsWith("weapons.")),
    );
    return read.length ? read.some(([, weapon]) => valueAt(Object(weapon), "damage")) : undefined;
  },
  writable() {
    const [actors, path] = [someActors(), paths().hit_points];
    if (!actors.length || !path) return undefined;
    return actors.some((actor) => valueAt(actor.toObject().system, path) !== undefined);
  },
  combat() {
    const combatants = [...(game.combat?.combatants ?? [])];
    const method = system()?.rerolls;
    if (method && !(method in CONFIG.Combat.documentClass.prototype)) return [method];
    const sound = combatants.every(({ group }) => !group || typeof group === "object");
    return combatants.length ? sound : undefined;
  },
  buttons() {
    const { method, click } = system()?.buttons ?? {};
    if (method && !(method.name in CONFIG.Actor.documentClass.prototype)) return [method.name];
    if (click && seen.has("header") && !seen.has("sheet controls")) return [click.selector];
    return witnessed("sheet button")();
  },
  styles() {
    const tick = document.querySelector(".vr-shell summary, .vr-shell [type=checkbox]");
    const panel = tick?.closest(".vr-shell");
    if (!tick || !panel) return undefined;
    return (
      tick.clientHeight > 0 && Boolean(getComputedStyle(panel).getPropertyValue("--vr-accent"))
    );
  },
};

/** @param {string} event One that only the GM can bring about. */
function witnessed(event) {
  return () => seen.has(event) || undefined;
}

/** Players' first, and some of every type. */
function someActors() {
  const types = new Map([...game.actors].map((actor) => [actor.type, actor]));
  const played = game.actors.filter((actor) => actor.hasPlayerOwner);
  return [...new Set([...types.values(), ...played, ...game.actors])].slice(0, MOST_ACTORS);
}
