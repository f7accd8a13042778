/** @import * as P from "#protocol" */
/** @import { Mirror } from "../../link/mirror.js" */
/** @import { Host } from "../host.js" */
import { compose, fire } from "../call/actions.js";
import { roster } from "../call/roster.js";
import { given, titleOf } from "../call/terms.js";
import { levelBadge } from "../cards/gm-row.js";
import { nameOf } from "../cast.js";
import { h } from "../dom.js";
import { at, isMap } from "../forms/values.js";
import { cell } from "../state.js";
import { matches, spelled, t } from "../strings.js";
import {
  badge,
  button,
  cautiousButton,
  hint,
  labelled,
  renaming,
  textInput,
  warning,
} from "../widgets.js";

const MOST_SHOWN = 100;
const BY_NAME = new Intl.Collator(undefined, { numeric: true });
const search = cell("prepared search", "");

/** @param {Host} host */
export function preparedTab(host) {
  const all = [...host.link.mirror.prepared.values()].sort((a, b) =>
    BY_NAME.compare(a.name, b.name),
  );
  const found = all.filter((plan) =>
    matches([plan.name, plan.label, plan.note].join(" "), search.get()),
  );
  const more = found.length - MOST_SHOWN;
  return h(
    "div.vr-page",
    {},
    roster(host),
    labelled(t("common.search"), textInput(search, { type: "search" })),
    h(
      "div.vr-stack",
      {},
      found.slice(0, MOST_SHOWN).map((plan) => row(host, plan)),
    ),
    more > 0 && hint(t("call.moreCharacters", { more })),
    !found.length && hint(t(all.length ? "feed.noMatch" : "prepared.empty")),
  );
}

/**
 * @param {Host} host
 * @param {P.Prepared} prepared
 */
function row(host, prepared) {
  const { link } = host;
  const { id, ...plan } = prepared;
  const { name, terms, disclosure, audience, ask, note, outcome } = plan;
  const kind = link.mirror.kind(terms.kind);
  const level = disclosure ?? kind?.disclosure ?? link.mirror.info?.settings.disclosure ?? "secret";
  const decided =
    kind?.outcomes.find(({ value }) => value === outcome)?.label ?? spelled(outcome ?? "");
  const open = (/** @type {boolean} */ editing) => () =>
    compose(host, { terms, prepared, editing });
  const rename = renaming(id, name, (to) =>
    link.request("put_prepared", { ...plan, name: to, prepared_id: id }),
  );
  return h(
    "article.vr-card",
    { key: id },
    rename.form ||
      h(
        "div.vr-heading",
        {},
        h("span.vr-title", {}, h("strong", {}, name)),
        levelBadge(level),
        audience === "owners" && badge(t("card.private")),
        decided && badge(t("prepared.decided", { outcome: decided })),
      ),
    kind ? h("p.vr-about", {}, inBrief(kind, terms, link.mirror)) : warning(t("prepared.kindGone")),
    note && hint(note),
    h(
      "div.vr-row",
      {},
      kind && [
        button(t(ask ? "prepared.ask" : "prepared.roll"), () => fire(host, prepared), {
          look: "primary",
        }),
        button(t("prepared.open"), open(false)),
        host.preparedLink?.(prepared),
        button(t("common.edit"), open(true), { look: "quiet" }),
        rename.button,
      ],
      cautiousButton(t("common.delete"), id, () =>
        link.request("delete_prepared", { prepared_id: id }),
      ),
    ),
  );
}

/**
 * Such as "Strength · Attribute check · Challenge level: 5".
 * @param {P.KindForm} kind
 * @param {P.Prepared["terms"]} stored
 * @param {Mirror} table
 */
function inBrief(kind, stored, table) {
  const terms = given(kind, stored);
  const parts = kind.fields.flatMap(({ name, label = "", lead, widget, choices }) => {
    const value = at(terms, name);
    if (lead || value === undefined) return [];
    if (value === true || isMap(value)) return label;
    const named = [value].flat().map((each) => {
      if (widget.startsWith("character")) return nameOf(table, `${each}`);
      return (
        (widget !== "slider" && choices?.find((choice) => choice.value === each)?.label) || each
      );
    });
    return `${label.replace(/, such as.*/, "")}: ${value === false ? t("common.no") : named.join(", ")}`;
  });
  return [titleOf(kind, terms), ...parts].join(" · ");
}
