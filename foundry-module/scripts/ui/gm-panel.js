/** @import { Site, Stage } from "./site.js" */
import { compactBar } from "./call/bar.js";
import { callForm } from "./call/form.js";
import { queue, waitingFor, waitingStrip } from "./call/queue.js";
import { feed } from "./cards/feed.js";
import { gmCard } from "./cards/gm-card.js";
import { gmPost } from "./cards/gm-post.js";
import { composer, composerOpen } from "./composer.js";
import { connectionSettings } from "./connection.js";
import { h } from "./dom.js";
import { dungeonStrip } from "./dungeon/strip.js";
import { gameChoice } from "./game-choice.js";
import { notices } from "./notices.js";
import { focusOn } from "./screen.js";
import { t } from "./strings.js";
import { charactersTab } from "./table/characters.js";
import { historyTab } from "./table/history.js";
import { memoryTab } from "./table/memory.js";
import { packs } from "./table/packs.js";
import { people } from "./table/people.js";
import { preparedTab } from "./table/prepared.js";
import { ruleSettings } from "./table/settings.js";
import { wordingSettings } from "./table/wording.js";
import { currentTab, tabs } from "./tabs.js";
import { button, fold } from "./widgets.js";

/** @param {Site} site */
export function gmPanel(site) {
  const { link, compact } = site;
  const resize = (/** @type {boolean} */ small) => () => {
    compact?.set(small);
    currentTab.set("");
    focusOn("picker");
  };
  if (link.mirror.info?.undecided) return [notices(link), gameChoice(site)];
  if (compact?.get()) return [notices(link), compactBar(site, resize(false))];
  const panes = {
    call: () => h("div.vr-desk", {}, callForm(site), results({ ...site, place: "recent" })),
    prepared: () => preparedTab(site),
    characters: () => charactersTab(site),
    memory: () => memoryTab(link),
    history: () => historyTab({ ...site, place: "history" }),
    table: () => tableTab(site),
  };
  const shrink = compact && button(t("bar.shrink"), resize(true), { look: "quiet" });
  const { list, pane } = tabs(panes, waitingFor(site).length, shrink);
  return [notices(link), list, currentTab.get() && waitingStrip(site), pane];
}

/** @param {Stage} stage */
function results(stage) {
  return h(
    "div.vr-results.vr-stack",
    { role: "region", "aria-label": t("call.results"), tabindex: 0, "data-name": "results" },
    dungeonStrip(stage),
    fold(composerOpen, t("composer.title"), () => composer(stage.link)),
    queue(stage),
    feed(stage, (checks) => gmCard(checks, stage), gmPost, t("feed.emptyGm")),
  );
}

/** @param {Site} site */
function tableTab(site) {
  return h(
    "div.vr-page",
    {},
    people(site),
    ruleSettings(site),
    packs(site),
    wordingSettings(site.link),
    site.settings?.(),
    connectionSettings(site),
  );
}
