// Ways in from the canvas and from an actor's sheet.
import { compose, oppose, selectCharacters } from "../ui/call/actions.js";
import { speakAs } from "../ui/composer.js";
import { element, h } from "../ui/dom.js";
import { t } from "../ui/strings.js";
import { introduce } from "./actors.js";
import { latest } from "./latest.js";
import { ICON, link, report } from "./session.js";
import { host, isOpen, openWindow } from "./window.js";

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
  compose(host, actors.length ? { ...start, characters: await introduce(actors) } : start);
}

/** By hovering, because Foundry shows a GM's targets to the players. */
async function opposeHovered() {
  const token = canvas.tokens?.hover;
  if (!token?.actor) throw new Error(t("foundry.hoverFirst"));
  const [id] = await introduce([token.actor], [token]);
  if (!isOpen()) await openPanel();
  oppose(host, id);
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
  Hooks.on("renderTokenHUD", (_hud, hud) => {
    if (!game.user.isGM) return;
    const label = t("foundry.callCheck");
    const attributes = {
      type: "button",
      "aria-label": label,
      "data-tooltip": label,
      onclick: open,
    };
    const control = h("button.control-icon", attributes, h("i", { class: ICON }));
    hud.querySelector(".col.right")?.append(element(control));
  });

  const followSelection = latest(async () => {
    if (!game.user.isGM || !isOpen() || link.status !== "online") return;
    selectCharacters(host, await introduce(selectedActors()));
  });
  Hooks.on("controlToken", () => void followSelection().catch(report));

  const label = () => t(game.user.isGM ? "foundry.callCheck" : "foundry.propose");
  Hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, entries) => {
    // Foundry's API docs give an array here; the types have a single entry.
    const controls = /** @type {object[]} */ (/** @type {unknown} */ (entries));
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
    if (actor.isOwner)
      buttons.unshift({
        icon: ICON,
        label: label(),
        class: "veilroll-open",
        onclick: pressed(() => fromSheet(actor)),
      });
  });
}
