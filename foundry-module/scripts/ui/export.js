/** @import * as P from "#protocol" */
/** @import { Link } from "../link/link.js" */
import { element, h } from "./dom.js";
import { cell } from "./state.js";
import { t } from "./strings.js";
import { button, status } from "./widgets.js";

/**
 * @param {Link} link
 * @param {"recap" | "record"} scope
 */
export function exportButtons(link, scope) {
  const progress = cell(`exporting ${scope}`, "");
  /** @param {P.Export["format"]} format */
  const fetchAll = async (format) => {
    const pages = format === "csv" ? ["\ufeff"] : []; // Excel reads UTF-8 only after this mark.
    /** @type {P.Exported | undefined} */
    let page;
    do {
      page = await link.request("export", { format, scope, after: page?.next_id });
      pages.push(page.text);
      progress.set(page.next_id ? t("history.progress", { pages: pages.length }) : "");
    } while (page.next_id);
    download(`veilroll-${scope}.${format === "csv" ? "csv" : "md"}`, pages);
  };
  return h(
    "div.vr-row.vr-centred",
    {},
    button(t(`history.${scope}`, { format: "Markdown" }), () => fetchAll("markdown")),
    button(t(`history.${scope}`, { format: "CSV" }), () => fetchAll("csv")),
    status(progress.get()),
  );
}

/**
 * @param {string} name
 * @param {string[]} parts
 */
export function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts));
  element(h("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
