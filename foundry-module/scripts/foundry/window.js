/** @import { Cell } from "../ui/state.js" */
import { h } from "../ui/dom.js";
import { draw } from "../ui/screen.js";
import { follow, shell } from "../ui/shell.js";
import { dependOn, touch } from "../ui/state.js";
import { t } from "../ui/strings.js";
import { showTrouble } from "../ui/trouble.js";
import { button } from "../ui/widgets.js";
import { rollInitiative } from "./combat.js";
import { preparedLink } from "./journal.js";
import { mappingSettings, unknownSystemNotice } from "./mapping.js";
import { selfCheck } from "./self-check.js";
import { ICON, link, pair, pairing, seat, shareSignOut } from "./session.js";
import { highlight, isInSight, selectTokens } from "./tokens.js";

const NAVIGATION_KEYS = /^(Tab|Enter| |Arrow.*)$/;
const BAR = { width: 360, height: /** @type {const} */ ("auto") };

/** @type {HTMLElement | undefined} */
let panel;
/** @type {VeilrollWindow | undefined} */
let application;

/** @type {import("../ui/host.js").Host} */
export let host;

/** @type {Cell<boolean>} */
const compact = {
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

/** Before any window opens, since a tab with none must sign out too. */
export function setUpHost() {
  host = {
    link,
    pairing,
    signOut: shareSignOut(),
    async pair(next, role) {
      if (role !== "gm") throw new Error(t("foundry.notAGmLink"));
      await pair(next);
    },
    preferences: `veilroll ${seat()} habits`,
    version: game.modules.get("veilroll")?.version,
    relayed: !game.user.isGM,
    portraits: true,
    compact,
    open: openWindow,
    point: highlight,
    select: selectTokens,
    inSight: (id) => isInSight(id, link.mirror.character.get(id)?.name),
    preparedLink,
    shortcuts: () => button(t("foundry.initiative"), rollInitiative, { look: "quiet" }),
    settings: () => h("div.vr-stack.vr-loose", {}, mappingSettings(), selfCheck()),
  };
  follow(host);
}

function mounted() {
  if (panel) return panel;
  panel = shell(host);
  // Foundry would take these to pan the canvas, cycle tokens and pause the game.
  panel.addEventListener("keydown", (event) => {
    if (NAVIGATION_KEYS.test(event.key)) event.stopPropagation();
  });
  const notice = game.user.isGM && unknownSystemNotice();
  if (notice) showTrouble(notice);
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

export function isOpen() {
  return Boolean(application?.rendered);
}
