// A world plays at one table. A GM whose browser is paired to another must not serve it.
import { h } from "../ui/dom.js";
import { cell } from "../ui/state.js";
import { t } from "../ui/strings.js";
import { button } from "../ui/widgets.js";
import { link, listen, present, report, notify } from "./session.js";
import { system } from "./system.js";

/** The badge of this browser's table, while it is offered the stewardship. */
const offered = cell("badge", "");

const held = () => game.settings.get("veilroll", "table");

/** @param {string} badge */
function claim(badge) {
  return game.settings.set("veilroll", "table", badge);
}

export function keepToOneTable() {
  if (!game.user.isGM) return;
  link.serves = (badge) => {
    if (!held()) claim(badge).catch(report);
    else if (held() !== badge && offered.get() !== badge) notify("warn", t("foundry.otherTable"));
    offered.set(badge);
    return !held() || held() === badge;
  };
  for (const hook of /** @type {const} */ (["createSetting", "updateSetting"])) {
    Hooks.on(hook, (/** @type {{key: string}} */ { key }) => {
      if (key !== "veilroll.table" || !offered.get()) return;
      if (Boolean(link.steward) !== (held() === offered.get())) link.reconnect();
    });
  }
}

export function otherTableBanner() {
  const badge = offered.get();
  return (
    badge &&
    held() &&
    held() !== badge &&
    h(
      "div.vr-banner.vr-stack.vr-start",
      {},
      h("p", { role: "status" }, t("foundry.otherTable")),
      button(t("foundry.useMyTable"), () => claim(badge)),
    )
  );
}

/** A new table need not ask which game it plays. */
export function chooseGame() {
  link.mirror.on("state", () => {
    const settings = system()?.settings;
    if (settings && link.mirror.info?.undecided)
      link.request("configure", { settings }).catch(report);
  });
}

/** Players knock at every GM's browser, so one that cannot let them in hears of it. */
export function warnIfUnpaired() {
  if (!game.user.isGM) return;
  let warned = false;
  listen((/** @type {{kind: string}} */ { kind }) => {
    if (kind !== "join") return;
    const stranded =
      present({ gms: true }).length === 1 && ["unpaired", "refused"].includes(link.status);
    if (stranded && !warned) notify("warn", t("foundry.aloneUnpaired"), { permanent: true });
    warned = stranded;
  });
}
