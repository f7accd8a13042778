/** @import { Site } from "../ui/site.js" */
/** @import { Cell } from "../ui/state.js" */
import { showResults } from "../ui/call/actions.js";
import { draw } from "../ui/screen.js";
import { follow, shell } from "../ui/shell.js";
import { dependOn, touch } from "../ui/state.js";
import { ICON } from "./session.js";

const NAVIGATION_KEYS = /^(Tab|Enter| |Arrow.*)$/;
const BAR = { width: 360, height: /** @type {const} */ ("auto") };

/** @type {HTMLElement | undefined} */
let panel;
/** @type {VeilrollWindow | undefined} */
let application;

/** @type {Site} */
export let site;

/** @type {Cell<boolean>} */
export const compact = {
  get() {
    dependOn("compact");
    return game.user.isGM && game.settings.get("veilroll", "compact");
  },
  async set(on) {
    await game.settings.set("veilroll", "compact", on);
    touch("compact");
    draw();
    if (isOpen()) application?.setPosition(size());
  },
  step: (step) => compact.set(step(compact.get())),
};

/** @param {Site} made */
export function useSite(made) {
  follow((site = made));
}

function mounted() {
  if (panel) return panel;
  panel = shell(site);
  // Foundry would take these to pan the canvas, cycle tokens and pause the game.
  panel.addEventListener("keydown", (event) => {
    if (NAVIGATION_KEYS.test(event.key)) event.stopPropagation();
  });
  return panel;
}

class VeilrollWindow extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "veilroll",
    classes: ["veilroll-window"],
    window: {
      title: "VEILROLL.foundry.title",
      icon: ICON,
      resizable: true,
    },
  };

  /** @override */
  async _renderHTML() {
    return mounted();
  }

  /**
   * @override
   * @param {HTMLElement} element
   * @param {HTMLElement} content
   */
  _replaceHTML(element, content) {
    if (element.parentNode !== content) content.replaceChildren(element);
  }
}

function size() {
  const [width, height] = game.user.isGM ? [900, 760] : [400, 560];
  return compact.get()
    ? BAR
    : { width: Math.min(width, innerWidth), height: Math.min(height, innerHeight) };
}

export async function openWindow() {
  application ??= new VeilrollWindow({ position: size() });
  await application.render({ force: true });
  draw();
}

/** For a result that makes no chat message. */
export async function showPanel() {
  await openWindow();
  showResults();
}

export function isOpen() {
  return Boolean(application?.rendered);
}
