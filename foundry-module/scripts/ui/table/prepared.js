/** @import * as P from "#protocol" */
/** @import { Mirror } from "../../link/mirror.js" */
/** @import { Input } from "../dom.js" */
/** @import { Site } from "../site.js" */
import { compose, fire, selected } from "../call/actions.js";
import { roster } from "../call/roster.js";
import { given, titleOf } from "../call/terms.js";
import { levelBadge } from "../cards/gm-row.js";
import { nameOf } from "../cast.js";
import { h } from "../dom.js";
import { adventures, exportFolder } from "../dungeon/adventures.js";
import { byFolder, levelOf, pathOf, placesOf } from "../dungeon/folders.js";
import { rollTables } from "../dungeon/roll-tables.js";
import { at, isMap } from "../forms/values.js";
import { cell } from "../state.js";
import { matches, spelled, t } from "../strings.js";
import { act } from "../trouble.js";
import {
  bound,
  fold,
  inlineForm,
  ticked,
  unfolded,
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
const FEW = 6;
const search = cell("prepared search", "");
const elsewhere = cell("place typed", "");

/** @param {Site} site */
export function preparedTab(site) {
  const { link } = site;
  const [typed, places] = [search.get(), placesOf(link.mirror)];
  const wanted = (/** @type {P.Prepared} */ plan) =>
    matches([pathOf(plan), plan.label, plan.note].join(" "), typed);
  const found = [...byFolder(link.mirror)]
    .map(([path, plans]) => ({ path, plans: typed ? plans.filter(wanted) : plans }))
    .filter(({ plans }) => plans.length);
  const few = found.reduce((count, { plans }) => count + plans.length, 0) <= FEW;
  const more = found.length - MOST_SHOWN;
  const enter = () =>
    link.request("enter", { folder: elsewhere.get() }).then(() => elsewhere.set(""));
  const place = textInput(elsewhere, {
    required: true,
    maxlength: 200,
    placeholder: t("places.example"),
  });
  return h(
    "div.vr-page",
    {},
    roster(site),
    labelled(t("common.search"), textInput(search, { type: "search" })),
    h(
      "div.vr-stack",
      {},
      found
        .slice(0, MOST_SHOWN)
        .map(({ path, plans }) => folder(site, path, plans, few || places.has(path))),
    ),
    more > 0 && hint(t("call.moreCharacters", { more })),
    !found.length && hint(t(link.mirror.prepared.size ? "feed.noMatch" : "prepared.empty")),
    fold(unfolded("elsewhere"), t("places.elsewhere"), () =>
      inlineForm(
        "place",
        t("places.enter"),
        enter,
        labelled(t("places.folder"), place, { name: "place folder" }),
      ),
    ),
    fold(unfolded("roll tables"), t("tables.title"), () => rollTables(site, typed)),
    fold(unfolded("adventures"), t("adventure.title"), () => adventures(link)),
  );
}

/**
 * @param {Site} site
 * @param {string} path
 * @param {P.Prepared[]} plans
 * @param {boolean} usuallyOpen
 */
function folder(site, path, plans, usuallyOpen) {
  const { link } = site;
  const more = plans.length - MOST_SHOWN;
  const rows = () => [
    plans.slice(0, MOST_SHOWN).map((plan) => row(site, plan)),
    more > 0 && hint(t("call.moreCharacters", { more })),
  ];
  if (!path) return rows();
  const [here, characters] = [placesOf(link.mirror).get(path), selected(site)];
  const used = plans.filter((plan) => plan.used).map(({ id }) => id);
  const names = here?.map((id) => nameOf(link.mirror, id)).join(", ");
  const summary = [
    path.replaceAll("/", " › "),
    " ",
    here && badge(t("places.here"), { title: names, "data-level": "secret" }),
  ];
  /** @type {(label: string, work: () => unknown) => import("../dom.js").View} */
  const quiet = (label, work) => button(label, work, { look: "quiet" });
  const content = () => [
    h(
      "div.vr-row",
      {},
      quiet(t("places.enter"), () => link.request("enter", { folder: path })),
      characters.length > 0 &&
        quiet(t("places.split"), () => link.request("enter", { folder: path, characters })),
      used.length > 0 &&
        quiet(t("places.reset"), () =>
          link.request("mark_prepared", { prepared_ids: used, used: false }),
        ),
      quiet(t("adventure.export"), () => exportFolder(link, path)),
    ),
    rows(),
  ];
  const open = unfolded(`folder ${path} ${usuallyOpen}`, usuallyOpen);
  return h(
    "div",
    { key: path, role: "group", "aria-label": path },
    fold(open, summary, content, "vr-fold.vr-folder"),
  );
}

/**
 * @param {Site["link"]} link
 * @param {P.Prepared} plan
 * @param {-1 | 1} step
 */
function mover(link, { id, folder = "" }, step) {
  const ids = (byFolder(link.mirror).get(folder) ?? []).map((plan) => plan.id);
  const to = ids.indexOf(id) + step;
  const move = () =>
    link.request("arrange_prepared", {
      prepared_ids: ids.filter((other) => other !== id).toSpliced(to, 0, id),
    });
  const properties = {
    "aria-label": t(step < 0 ? "places.up" : "places.down"),
    disabled: !(to in ids),
  };
  return ids.length > 1 && button(step < 0 ? "↑" : "↓", move, { look: "quiet", ...properties });
}

/**
 * @param {Site} site
 * @param {P.Prepared} prepared
 */
function row(site, prepared) {
  const { link } = site;
  const { id, used, every } = prepared;
  const plan = { ...prepared, id: undefined, used: undefined, order: undefined };
  const { name, terms, audience, ask, note, outcome } = plan;
  const kind = link.mirror.kind(terms.kind);
  const decided =
    kind?.outcomes.find(({ value }) => value === outcome)?.label ?? spelled(outcome ?? "");
  const open = (/** @type {boolean} */ editing) => () =>
    compose(site, { terms, prepared, editing });
  const mark = (/** @type {Input} */ { currentTarget: box }) =>
    act(box, () => link.request("mark_prepared", { prepared_ids: [id], used: !used }));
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
        every && badge(t("places.everyTurns", { every })),
        levelBadge(levelOf(prepared, link.mirror)),
        audience === "owners" && badge(t("card.private")),
        decided && badge(t("prepared.decided", { outcome: decided })),
      ),
    kind ? h("p.vr-about", {}, inBrief(kind, terms, link.mirror)) : warning(t("prepared.kindGone")),
    prepared.search &&
      hint(
        prepared.search.finds
          ? t("places.finds", { words: prepared.search.finds })
          : t("places.empty"),
      ),
    Object.keys(prepared.then ?? {}).length > 0 && hint(t("places.follows")),
    note && hint(note),
    h(
      "div.vr-row",
      {},
      kind && [
        button(t(ask ? "prepared.ask" : "prepared.roll"), () => fire(site, prepared), {
          look: "primary",
        }),
        button(t("prepared.open"), open(false)),
        site.preparedLink?.(prepared),
        button(t("common.edit"), open(true), { look: "quiet" }),
        rename.button,
      ],
      !every &&
        ticked(
          t("places.used"),
          bound(Boolean(used), () => {}),
          { oninput: mark },
        ),
      mover(link, prepared, -1),
      mover(link, prepared, 1),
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
