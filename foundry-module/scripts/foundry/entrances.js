// Ways in that need no scene.
import { ICON, link, report, seat } from "./session.js";
import { openWindow } from "./window.js";

export function addMenu() {
  // Foundry makes one of these and renders it, when the menu's button is pressed.
  class Opener extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      await openWindow();
      return this;
    }
  }
  game.settings.registerMenu("veilroll", "open", {
    name: "VEILROLL.foundry.title",
    label: "VEILROLL.foundry.openKey",
    hint: "VEILROLL.foundry.openHelp",
    icon: ICON,
    type: Opener,
    restricted: false,
  });
}

/** Once for each GM and browser, so that one who has only ticked the module sees what is next. */
export function openAtFirstUse() {
  const key = `veilroll ${seat()} greeted`;
  if (!game.user.isGM || localStorage.getItem(key)) return;
  localStorage.setItem(key, "yes");
  if (link.status === "unpaired") openWindow().catch(report);
}
