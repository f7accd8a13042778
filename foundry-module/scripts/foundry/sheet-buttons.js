// A check, save or skill on the game system's own sheet goes to the bridge.
/** @import { Pressed, Terms } from "../systems/reading.js" */
import { shield } from "../ui/presses.js";
import { t } from "../ui/strings.js";
import { openPanel } from "./canvas.js";
import { seen } from "./seen.js";
import { link, report, notify } from "./session.js";
import { system, wrap } from "./system.js";
import { isOpen } from "./window.js";

/** @type {WeakMap<EventTarget, Actor.Implementation>} By a sheet's root. */
const sheets = new WeakMap();
/** @type {WeakSet<Event>} */
const fromSheets = new WeakSet();
/** @type {MouseEvent | undefined} */
let lastClick;

export function catchSheetButtons() {
  const { click, method, hooks } = system()?.buttons ?? {};
  if (!(click || method || hooks)) return;
  // A sheet can be moved to a window of its own, whose clicks this page's listeners miss.
  Hooks.on("renderActorSheetV2", (sheet) => watch(sheet.element, sheet.document));
  Hooks.on("renderActorSheet", (sheet) => watch(sheet.element[0], sheet.actor));
  addEventListener("click", (event) => (lastClick = event), { capture: true });
  if (method) {
    wrap("Actor", method.name, function (own, ...given) {
      // With no click under way, a macro or another module has called it.
      const event = lastClick?.eventPhase ? lastClick : undefined;
      return event && takes(this, method.pressed, event) ? undefined : own(...given);
    });
  }
  for (const name of hooks?.names ?? []) {
    Hooks.on(/** @type {"ready"} */ (name), (/** @type {any} */ config = {}) => {
      const ours = fromSheets.has(config.event);
      return ours && takes(config.subject, hooks?.read(config), config.event) ? false : undefined;
    });
  }
}

/**
 * @param {HTMLElement} root
 * @param {Actor.Implementation} actor
 */
function watch(root, actor) {
  sheets.set(root, actor);
  root.addEventListener("click", onClick, { capture: true });
  const selector = system()?.buttons?.click?.selector;
  if (selector && root.querySelector(selector)) seen.add("sheet controls");
}

/** @param {MouseEvent} event */
function onClick(event) {
  fromSheets.add((lastClick = event));
  const [click, actor] = [system()?.buttons?.click, sheets.get(event.currentTarget ?? window)];
  const target = /** @type {Element} */ (event.target);
  const control = /** @type {HTMLElement | null} */ (click && target.closest(click.selector));
  if (!(control && actor && takes(actor, click?.read(control), event))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Whether Veilroll takes the roll. If not, the system makes its own.
 * @param {Actor.Implementation} actor
 * @param {Pressed} pressed
 * @param {MouseEvent} event
 */
function takes(actor, pressed, event) {
  const modified = event.shiftKey || event.ctrlKey || event.altKey || event.metaKey;
  if (!game.settings.get("veilroll", "sheetButtons") || modified || !pressed) return false;
  const hindrance = pressed === "unknown" ? t("buttons.unknown") : hindranceTo(actor, pressed);
  if (hindrance || pressed === "unknown") {
    notify("warn", t("buttons.ownRoll", { why: hindrance ?? "" }));
    return false;
  }
  seen.add("sheet button");
  if (event.detail) shield(event);
  (game.user.isGM ? openPanel([actor], { terms: pressed }) : propose(actor, pressed)).catch(report);
  return true;
}

/**
 * @param {Actor.Implementation} actor
 * @param {Terms} terms
 */
function hindranceTo(actor, { kind, ...chosen }) {
  if (link.status !== "online") return t("buttons.away");
  if (actor.pack) return t("buttons.unknown");
  if (game.user.isGM) return link.mirror.kind(kind) ? undefined : t("buttons.notPlayed");
  const character = link.mirror.character.get(actor.uuid);
  const [[term, value] = []] = Object.entries(chosen);
  const tries = character?.view === "own" ? (character.tries ?? []) : [];
  const offered = tries.some(
    (one) => one.kind === kind && one.term === term && (!term || one.values?.includes(`${value}`)),
  );
  return offered ? undefined : t("buttons.notOffered");
}

/**
 * @param {Actor.Implementation} actor
 * @param {Terms} terms
 */
async function propose(actor, terms) {
  const { made_id: id } = await link.request("propose", { character: actor.uuid, terms });
  const waiting = link.mirror.proposal.get(id);
  if (waiting && !isOpen()) notify("info", t("buttons.sent", { label: waiting.label ?? "" }));
}
