// The whole interface: the state of the connection and, once welcomed, the panel for that role.
/** @import { Host } from "./host.js" */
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
 * @param {Host} host
 */
export function follow(host) {
  const { link, preferences } = host;
  useCatalogue(() => link.mirror.info?.catalogue ?? { sheet: link.mirror.own.at(0)?.form });
  for (const topic of TOPICS) link.mirror.on(topic, () => touch(TABLE));
  link.on("status", () => touch(TABLE));
  host.signOut.on("change", () => touch(TABLE));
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
  followTable(host);
  followFeeds(link);
  followWhispers(host);
  followTryKey(host);
  followPrompts(host);
}

/** @param {Host} host */
export function shell(host) {
  const view = () => {
    dependOn(TABLE);
    dependOn("prompts");
    const role = host.link.welcome?.role;
    return [
      connectionBanner(host),
      h("p.vr-unseen.vr-announcer", { "aria-live": "polite" }, announced.get()),
      troubleNotice(PANEL),
      role === "gm" && gmPanel(host),
      role === "player" && playerPanel(host),
    ];
  };
  return mount(element(h("div.veilroll.vr-shell", { "data-place": PANEL })), view, { lazy: true });
}
