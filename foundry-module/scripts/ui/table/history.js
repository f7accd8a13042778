/** @import * as P from "#protocol" */
/** @import { Stage } from "../site.js" */
import { feed } from "../cards/feed.js";
import { gmCard } from "../cards/gm-card.js";
import { gmPost } from "../cards/gm-post.js";
import { h } from "../dom.js";
import { exportButtons } from "../export.js";
import { grid } from "../forms/fields.js";
import { valuesOf } from "../forms/values.js";
import { LEVELS } from "../levels.js";
import { cell } from "../state.js";
import { spelled, t } from "../strings.js";
import { fold, hint, unfolded } from "../widgets.js";

const STATUSES = ["waiting", "rolled", "cancelled", "void"];
const filters = cell("history filters", {});

/** @param {Stage} stage */
export function historyTab(stage) {
  const { link } = stage;
  const [fields, typed] = [filterFields(link.mirror.info?.catalogue.kinds ?? []), filters.get()];
  const query = valuesOf(fields, typed);
  /** @type {(name: string, value: unknown) => void} */
  const change = (name, value) => filters.step((old) => ({ ...old, [name]: value }));
  return h(
    "div.vr-page",
    {},
    h(
      "div",
      { role: "search" },
      grid(fields, { name: "history", table: link.mirror, typed, change }),
    ),
    fold(unfolded("export"), t("history.export"), () => [
      hint(t("history.recapHelp")),
      exportButtons(link, "recap"),
      hint(t("history.recordHelp")),
      exportButtons(link, "record"),
    ]),
    feed(
      stage,
      (checks, whole) => gmCard(checks, stage, whole),
      gmPost,
      t("feed.emptyGm"),
      Object.keys(query).length ? query : undefined,
    ),
  );
}

/**
 * @param {P.KindForm[]} kinds
 * @returns {P.Field[]}
 */
function filterFields(kinds) {
  const outcomes = new Set(kinds.flatMap((kind) => kind.outcomes).map(({ value }) => value));
  /** @type {(name: string, label: string, choices: P.Choice[]) => P.Field} */
  const choice = (name, label, choices) => ({ widget: "choice", name, label, choices });
  return [
    { widget: "text", name: "search", label: t("common.search") },
    { widget: "character", name: "character", label: t("memory.character") },
    choice(
      "kind",
      t("call.check"),
      kinds.map(({ kind, title }) => ({ value: kind, label: title })),
    ),
    choice(
      "outcome",
      t("history.outcome"),
      [...outcomes].map((value) => ({ value, label: spelled(value) })),
    ),
    choice(
      "disclosure",
      t("call.disclosure"),
      LEVELS.map((value) => ({ value, label: t(`level.${value}`) })),
    ),
    choice(
      "status",
      t("history.status"),
      STATUSES.map((value) => ({ value, label: t(`status.${value}`) })),
    ),
  ];
}
