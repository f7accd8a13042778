// Ways in from the canvas and from an actor's sheet.
import { compose, selectCharacters } from "../ui/call/actions.js";
import { speakAs } from "../ui/composer.js";
import { element, h } from "../ui/dom.js";
import { t } from "../ui/strings.js";
import { introduce } from "./actors.js";
import { latest } from "./latest.js";
import { makeOpponent, noteSelection, opposeHovered } from "./opponents.js";
import { seen } from "./seen.js";
import { ICON, link, report } from "./session.js";
import { site, isOpen, openWindow } from "./window.js";

export function selectedActors() {
  return (canvas.tokens?.controlled ?? []).map((token) => token.actor);
}

/**
 * @param {ReturnType<typeof selectedActors>} [actors]
 * @param {import("../ui/call/draft.js").Start} [start]
 */
export async function openPanel(actors = selectedActors(), start = {}) {
  await openWindow();
  if (!game.user.isGM || link.status !== "online") return;
  compose(site, actors.length ? { ...start, characters: await introduce(actors) } : start);
}

/** @param {Actor.Implementation} actor */
async function fromSheet(actor) {
  await openPanel([actor]);
  if (!game.user.isGM) speakAs(actor.uuid);
}

/** @param {() => Promise<unknown>} work */
function pressed(work) {
  return () => {
    work().catch(report);
    return true;
  };
}

/**
 * @param {string} label
 * @param {string} icon
 * @param {() => unknown} onclick
 */
function hudButton(label, icon, onclick) {
  const attributes = { type: "button", "aria-label": label, "data-tooltip": label, onclick };
  return element(h("button.control-icon", attributes, h("i", { class: icon })));
}

export function addControls() {
  const { SHIFT } = foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS;
  const open = pressed(() => openPanel());
  game.keybindings.register("veilroll", "open", {
    name: "VEILROLL.foundry.openKey",
    editable: [{ key: "KeyV", modifiers: [SHIFT] }],
    onDown: open,
  });
  game.keybindings.register("veilroll", "opponent", {
    name: "VEILROLL.foundry.opponentKey",
    editable: [{ key: "KeyO", modifiers: [SHIFT] }],
    restricted: true,
    onDown: pressed(opposeHovered),
  });

  Hooks.on("getSceneControlButtons", ({ tokens: { tools } }) => {
    seen.add("control");
    const order = Object.keys(tools).length;
    tools.veilroll = {
      name: "veilroll",
      title: "VEILROLL.foundry.title",
      icon: ICON,
      order,
      button: true,
      onChange: open,
    };
  });
  Hooks.on("renderTokenHUD", ({ object: token }, hud) => {
    if (!game.user.isGM || !token) return;
    const controls = [
      hudButton(t("foundry.callCheck"), ICON, open),
      hudButton(
        t("foundry.makeOpponent"),
        "fa-solid fa-hand-fist",
        pressed(() => makeOpponent(token)),
      ),
    ];
    hud.querySelector(".col.right")?.append(...controls);
    if (controls[0].parentElement) seen.add("hud");
  });

  const followSelection = latest(async () => {
    noteSelection();
    if (!game.user.isGM || !isOpen() || link.status !== "online") return;
    selectCharacters(site, await introduce(selectedActors()));
  });
  Hooks.on("controlToken", () => void followSelection().catch(report));

  const label = () => t(game.user.isGM ? "foundry.callCheck" : "foundry.propose");
  Hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, entries) => {
    // Foundry's API docs give an array here; the types have a single entry.
    const controls = /** @type {object[]} */ (/** @type {unknown} */ (entries));
    seen.add("header");
    if (actor.isOwner)
      controls.push({
        icon: ICON,
        label: label(),
        action: "veilroll",
        onClick: pressed(() => fromSheet(actor)),
      });
  });
  // Most of the supported systems still have sheets of the older kind.
  Hooks.on("getActorSheetHeaderButtons", ({ actor }, buttons) => {
    seen.add("header");
    if (actor.isOwner)
      buttons.unshift({
        icon: ICON,
        label: label(),
        class: "veilroll-open",
        onclick: pressed(() => fromSheet(actor)),
      });
  });
}
