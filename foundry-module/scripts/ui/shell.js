// The whole interface: the state of the connection and, once welcomed, the panel for that role.
/** @import { Site } from "./site.js" */
import { TOPICS } from "../link/mirror.js";
import { followPrompts } from "./alerts.js";
import { followTable } from "./call/actions.js";
import { forgetHabits } from "./call/habits.js";
import { followWhispers } from "./call/queue.js";
import { followTryKey } from "./call/tries.js";
import { followFeeds } from "./cards/feed.js";
import { connectionBanner, followConnection } from "./connection.js";
import { element, h } from "./dom.js";
import { gmPanel } from "./gm-panel.js";
import { useCatalogue } from "./messages.js";
import { playerPanel } from "./player-panel.js";
import { mount } from "./screen.js";
import { cell, dependOn, forgetEverything, touch } from "./state.js";
import { forgetPack } from "./table/pack-editor.js";
import { PANEL, troubleNotice } from "./trouble.js";

/** A view that reads the link or its mirror depends on this. */
export const TABLE = "table";

const announced = cell("announced", "");

/**
 * Keep the interface's state in step with the bridge, whether or not it is on screen.
 * @param {Site} site
 */
export function follow(site) {
  const { link, preferences } = site;
  useCatalogue(() => link.mirror.info?.catalogue ?? { sheet: link.mirror.own.at(0)?.form });
  for (const topic of TOPICS) link.mirror.on(topic, () => touch(TABLE));
  link.on("status", () => touch(TABLE));
  site.signOut.on("change", () => touch(TABLE));
  link.mirror.on("entry", (entry) => {
    touch("prompts");
    if ("narration" in entry) announced.set(`${entry.label}. ${entry.narration}`);
  });
  link.on("forget", () => {
    forgetEverything();
    forgetHabits(preferences);
    forgetPack(preferences);
  });
  // A hidden tab's timers may be a minute late.
  document.addEventListener(
    "visibilitychange",
    () => link.status === "offline" && link.reconnect(),
  );
  followConnection(link);
  followTable(site);
  followFeeds(link);
  followWhispers(site);
  followTryKey(site);
  followPrompts(site);
}

/** @param {Site} site */
export function shell(site) {
  const view = () => {
    dependOn(TABLE);
    dependOn("prompts");
    const role = site.link.welcome?.role;
    return [
      connectionBanner(site),
      h("p.vr-unseen.vr-announcer", { "aria-live": "polite" }, announced.get()),
      troubleNotice(PANEL),
      role === "gm" && gmPanel(site),
      role === "player" && playerPanel(site),
    ];
  };
  return mount(element(h("div.veilroll.vr-shell", { "data-place": PANEL })), view, { lazy: true });
}
