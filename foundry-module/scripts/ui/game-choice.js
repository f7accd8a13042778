/** @import { Host } from "./host.js" */
import { h } from "./dom.js";
import { t } from "./strings.js";
import { packEditor } from "./table/pack-editor.js";
import { button, fold, hint, unfolded } from "./widgets.js";

/**
 * A new table's first question. It stands in for the rest of the panel until it is answered.
 * @param {Host} host
 */
export function gameChoice(host) {
  const { link } = host;
  const tiles = link.mirror.info?.catalogue.games.map(({ id, title, about }) =>
    button(
      [h("strong", {}, title), " ", h("span", {}, about)],
      () => link.request("configure", { settings: { rule_sets: [id] } }),
      { key: id },
    ),
  );
  const page = h(
    "div.vr-page",
    {},
    h("h2", {}, t("game.which")),
    h("div.vr-games", {}, tiles),
    fold(unfolded("own game"), t("game.own"), () => packEditor(host)),
    hint(t("game.later")),
  );
  return h("div.vr-pane", {}, page);
}
