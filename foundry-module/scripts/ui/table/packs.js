/** @import { Site } from "../site.js" */
import { h } from "../dom.js";
import { t } from "../strings.js";
import { badge, button, cautiousButton, hint, section } from "../widgets.js";
import { openPack, packEditor } from "./pack-editor.js";

/**
 * The packs that this table may play, and the box for one more.
 * @param {Site} site
 */
export function packs(site) {
  const { link } = site;
  const { info } = link.mirror;
  const rows = info?.catalogue.games
    .filter((game) => game.pack)
    .map(({ id, title, own }) =>
      h(
        "div.vr-bar.vr-pack",
        { key: id, role: "group", "aria-label": title },
        h("strong", {}, title),
        info.settings.rule_sets.includes(id) && badge(t("packs.on")),
        button(t(own ? "packs.edit" : "packs.copy"), () => openPack(site, id)),
        own &&
          cautiousButton(t("common.delete"), id, () => link.request("delete_pack", { pack: id })),
      ),
    );
  return section(
    t("packs.title"),
    hint(t("packs.help")),
    h("div.vr-stack.vr-tight", {}, rows),
    packEditor(site),
  );
}
