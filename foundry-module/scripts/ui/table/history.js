/** @import * as P from "#protocol" */
/** @import { Link } from "../../link/link.js" */
import { Feed } from "../cards/feed.js";
import { LEVELS } from "../cards/gm-card.js";
import { h } from "../dom.js";
import { Form } from "../fields.js";
import { sourcesOf } from "../sources.js";
import { t } from "../strings.js";
import { latest } from "../latest.js";
import { button, fold, hint } from "../widgets.js";

/**
 * @param {Link} link
 * @param {ConstructorParameters<typeof Feed>[1]} card
 */
export function historyTab(link, card) {
  const kinds = link.mirror.info?.catalogue.kinds ?? [];
  const outcomes = new Map(
    kinds.flatMap((kind) => kind.outcomes).map((outcome) => [outcome.value, outcome]),
  );
  const statuses = ["waiting", "rolled", "cancelled", "void"];
  const filters = new Form(
    [
      { widget: "text", name: "search", label: t("common.search") },
      { widget: "character", name: "character", label: t("memory.character") },
      {
        widget: "choice",
        name: "kind",
        label: t("call.check"),
        choices: kinds.map(({ kind, title }) => ({ value: kind, label: title })),
      },
      {
        widget: "choice",
        name: "outcome",
        label: t("history.outcome"),
        choices: [...outcomes.values()],
      },
      {
        widget: "choice",
        name: "disclosure",
        label: t("call.disclosure"),
        choices: LEVELS.map((value) => ({ value, label: t(`level.${value}`) })),
      },
      {
        widget: "choice",
        name: "status",
        label: t("history.status"),
        choices: statuses.map((value) => ({ value, label: t(`status.${value}`) })),
      },
    ],
    {},
    sourcesOf(link.mirror),
  );
  link.mirror.on("character", () => filters.refresh());
  const feed = new Feed(link, card, t("feed.emptyGm"));
  const search = latest(() => {
    const query = filters.read();
    return feed.load(Object.keys(query).length ? query : undefined);
  });
  return h(
    "div.vr-page",
    {},
    h("div", { role: "search", oninput: search }, filters.grid()),
    fold(
      t("history.export"),
      {},
      hint(t("history.recapHelp")),
      exportButtons(link, "recap"),
      hint(t("history.recordHelp")),
      exportButtons(link, "record"),
    ),
    feed.element,
  );
}

/**
 * @param {Link} link
 * @param {"recap" | "record"} scope
 */
export function exportButtons(link, scope) {
  const progress = h("span.vr-hint", { role: "status" });
  /** @param {P.Export["format"]} format */
  const download = async (format) => {
    const pages = format === "csv" ? ["\ufeff"] : []; // Excel reads UTF-8 only after this mark.
    /** @type {P.Exported | undefined} */
    let page;
    do {
      page = await link.request("export", { format, scope, after: page?.next_id });
      pages.push(page.text);
      progress.textContent = page.next_id ? t("history.progress", { pages: pages.length }) : "";
    } while (page.next_id);
    const href = URL.createObjectURL(new Blob(pages));
    h("a", { href, download: `veilroll-${scope}.${format === "csv" ? "csv" : "md"}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return h(
    "div.vr-row.vr-centred",
    {},
    button(t(`history.${scope}`, { format: "Markdown" }), () => download("markdown")),
    button(t(`history.${scope}`, { format: "CSV" }), () => download("csv")),
    progress,
  );
}
