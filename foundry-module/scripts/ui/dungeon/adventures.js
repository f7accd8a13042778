// Adventure files, in and out.
/** @import * as P from "#protocol" */
/** @import { Link } from "../../link/link.js" */
import { h } from "../dom.js";
import { download } from "../export.js";
import { explain } from "../messages.js";
import { cell } from "../state.js";
import { t } from "../strings.js";
import { withCode } from "../trouble.js";
import { button, fileButton, hint, status, warning } from "../widgets.js";

const MOST_LISTED = 40;

/** @typedef {{file?: string, text?: string, summary?: P.Imported, fault?: string, done?: boolean}} Upload */

const upload = cell("adventure", /** @type {Upload} */ ({}));

/**
 * @param {Link} link
 * @param {string} folder
 */
export async function exportFolder(link, folder) {
  const { text } = await link.request("export_adventure", { folder });
  download(t("adventure.file", { name: folder.split("/").at(-1) || t("adventure.all") }), [text]);
}

/** @param {Link} link */
export function adventures(link) {
  const { file = "", text, summary, fault, done } = upload.get();
  /** @type {(text: string, file: string) => Promise<void>} */
  const read = async (text, file) => {
    upload.set({ file });
    const said = await link.request("preview_adventure", { text }).then(
      (summary) => ({ text, summary }),
      (error) => ({ fault: explain(error) }),
    );
    upload.set({ file, ...said });
  };
  const take = async () => {
    if (text)
      upload.set({ file, summary: await link.request("import_adventure", { text }), done: true });
  };
  const changes = summary && summary.added.length + summary.replaced.length;
  return [
    hint(t("adventure.help")),
    h(
      "div.vr-row",
      {},
      fileButton(t("adventure.import"), read),
      button(t("adventure.exportAll"), () => exportFolder(link, "")),
    ),
    fault && h("p.vr-fault", { role: "alert" }, withCode(t("adventure.fault", { file, fault }))),
    status(done && t("adventure.done", { file })),
    summary &&
      h(
        "div.vr-card",
        {},
        h("strong", {}, file),
        list(t(done ? "adventure.added" : "adventure.adds"), summary.added),
        list(t(done ? "adventure.replaced" : "adventure.replaces"), summary.replaced),
        summary.unchanged > 0 && hint(t("adventure.unchanged", { count: summary.unchanged })),
        summary.remarks.map(warning),
        h(
          "div.vr-row",
          {},
          !done && Boolean(changes) && button(t("adventure.take"), take, { look: "primary" }),
          button(t("common.close"), () => upload.set({}), { look: "quiet" }),
        ),
      ),
  ];
}

/**
 * @param {string} title
 * @param {string[]} names
 */
function list(title, names) {
  const more = names.length - MOST_LISTED;
  const items = [
    ...names.slice(0, MOST_LISTED),
    ...(more > 0 ? [t("adventure.more", { more })] : []),
  ];
  return (
    names.length > 0 && [
      h("h3", {}, `${title} (${names.length})`),
      h(
        "ul.vr-list",
        {},
        items.map((name) => h("li", {}, name)),
      ),
    ]
  );
}
