/** @import { Site } from "./site.js" */
import { SYSTEMS } from "../systems/index.js";
import { h } from "./dom.js";
import { t } from "./strings.js";
import { packEditor } from "./table/pack-editor.js";
import { button, fold, hint, unfolded } from "./widgets.js";

/**
 * @param {import("#protocol").GameForm[]} games
 * @param {(settings: {rule_sets: string[]}) => unknown} choose
 */
export function gameTiles(games, choose) {
  const tiles = games.map(({ id, title, about }) =>
    button([h("strong", {}, title), " ", h("span", {}, about)], () => choose(settingsFor(id)), {
      key: id,
    }),
  );
  return h("div.vr-games", {}, tiles);
}

/**
 * As pairing from that game's Foundry system would set them, with its initiative die.
 * @param {string} game
 */
function settingsFor(game) {
  const system = Object.values(SYSTEMS).find((each) => each?.settings.rule_sets.includes(game));
  return { ...system?.settings, rule_sets: [game] };
}

/**
 * A new table's first question. It stands in for the rest of the panel until it is answered.
 * @param {Site} site
 */
export function gameChoice(site) {
  const { link } = site;
  const page = h(
    "div.vr-page",
    {},
    h("h2", {}, t("game.which")),
    gameTiles(link.mirror.info?.catalogue.games ?? [], (settings) =>
      link.request("configure", { settings }),
    ),
    fold(unfolded("own game"), t("game.own"), () => packEditor(site)),
    hint(t("game.later")),
  );
  return h("div.vr-pane", {}, page);
}
