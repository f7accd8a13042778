// A player's own characters: to read, to try things from and, with the GM's leave, to edit.
/** @import * as P from "#protocol" */
/** @import { Site } from "./site.js" */
import { ATTRIBUTES } from "../systems/reading.js";
import { portrait } from "./cards/figures.js";
import { h } from "./dom.js";
import { changesOf } from "./forms/edit.js";
import { editing } from "./forms/editing.js";
import { grid } from "./forms/fields.js";
import { at, isMap, same } from "./forms/values.js";
import { signed, spelled, t } from "./strings.js";
import { currentTab } from "./tabs.js";
import { button, fold, hint, unfolded, valueList } from "./widgets.js";

/** @param {Site} site */
export function ownSheets(site) {
  const sheets = site.link.mirror.own.map((character) => sheet(character, site));
  const properties = { tabindex: 0, role: "region", "aria-label": t("tab.sheet") };
  return h("div.vr-page", properties, sheets.length ? sheets : hint(t("sheet.noneOwned")));
}

/**
 * @param {P.OwnCharacter} character
 * @param {Site} site
 */
function sheet(character, site) {
  const { id, name, derived, modifiers, scopes = {}, told = [], tries = [] } = character;
  const { scores = {}, ...rest } = character.sheet;
  const fields = Object.entries(rest).map(([key, value]) => unoffered(key, value, tries));
  const byScore = tries.find((one) => one.listed_in === "scores");
  const tiles = Object.entries(scores).map(([key, score]) => {
    const face = [h("small", {}, named(key)), " ", h("strong", {}, score)];
    return byScore?.values?.includes(key)
      ? tryButton(character, byScore, key, face, site)
      : h("div", {}, face);
  });
  const lasting = modifiers.map(({ name, value, kinds = [] }) => {
    const scope = kinds.flatMap((kind) => scopes[kind] ?? []).join(", ");
    return {
      label: `${name} · ${kinds.length ? scope || t("modifier.gone") : t("modifier.all")}`,
      value: signed(value),
    };
  });
  return h(
    "section.vr-stack.vr-sheet",
    { key: id },
    h("h2", {}, portrait(character, site), name),
    editor(character, site),
    tiles.length > 0 && h("div.vr-scores", {}, tiles),
    valueList(listed(fields.filter(([, value]) => !isMap(value)))),
    tryGroups(
      character,
      tries.filter((one) => one !== byScore),
      site,
    ),
    part(t("modifier.title"), lasting),
    part(t("sheet.told"), told),
    part(t("sheet.derived"), derived),
    fields.map(([key, map]) => isMap(map) && part(named(key), listed(Object.entries(map ?? {})))),
  );
}

/**
 * A field of the sheet, without the entries that are buttons.
 * @param {string} key
 * @param {unknown} value
 * @param {P.Try[]} tries
 * @returns {[string, unknown]}
 */
function unoffered(key, value, tries) {
  const offered = tries.flatMap((one) => (one.listed_in === key && one.values) || []);
  const left = Object.entries(Object(value)).filter(([name]) => !offered.includes(name));
  return [key, isMap(value) ? Object.fromEntries(left) : value];
}

/**
 * @param {P.OwnCharacter} character
 * @param {P.Try[]} tries
 * @param {Site} site
 */
function tryGroups(character, tries, site) {
  const armed = tries.filter(({ term }) => term === "weapon").map(({ kind }) => kind);
  const shown = tries
    .filter(({ kind, term }) => term === "weapon" || !armed.includes(kind))
    .sort((a, b) => (a.values?.length ?? 0) - (b.values?.length ?? 0));
  /** @type {(title: string, buttons: import("./dom.js").Child[]) => import("./dom.js").Child} */
  const group = (title, buttons) =>
    buttons.length > 0 && [
      h("h3", {}, title),
      h("div.vr-chips.vr-tries", { role: "group", "aria-label": title }, buttons),
    ];
  const bare = shown.filter(({ term }) => !term);
  return [
    group(
      t("tries.title"),
      bare.map((one) => tryButton(character, one, "", one.title, site)),
    ),
    shown.map((one) => {
      const listed = one.listed_in === "scores" ? {} : at(character.sheet, one.listed_in);
      const buttons = (one.values ?? []).map((value) => {
        const number = at(listed, value);
        const face = [
          `${at(one.labels, value) ?? named(value)}`,
          number !== undefined && h("small", {}, ` ${described(number)}`),
        ];
        return tryButton(character, one, value, face, site);
      });
      return group(one.title, buttons);
    }),
  ];
}

/**
 * @param {P.OwnCharacter} character
 * @param {P.Try} offer
 * @param {string} value
 * @param {import("./dom.js").Child} face
 * @param {Site} site
 */
function tryButton({ id }, { kind, term }, value, face, { link }) {
  const terms = { kind, ...(term && { [term]: value }) };
  const waiting = [...link.mirror.proposal.values()].some(
    (one) => one.character_id === id && one.reply === undefined && same(one.terms, terms),
  );
  const propose = async () => {
    await link.request("propose", { character: id, terms });
    currentTab.set("");
  };
  return button(face, propose, { key: `${kind} ${value}`, "data-waiting": waiting });
}

/**
 * @param {P.OwnCharacter} character
 * @param {Site} site
 */
function editor({ id, sheet, form: fields }, { link }) {
  if (!fields) return undefined;
  const { edit, typed, change, state, saving } = editing(id, sheet);
  const form = { name: `sheet ${id}`, table: link.mirror, typed, change };
  const save = () =>
    saving(link.request("edit_character", { character: id, sheet: changesOf(fields, edit) }));
  return fold(unfolded(form.name), t("sheet.edit"), () =>
    h(
      "div.vr-stack",
      { "data-form": form.name },
      hint(t("sheet.editHelp")),
      grid(fields, form),
      h("div.vr-bar.vr-sticky", {}, button(t("common.save"), save, { look: "primary" }), state),
    ),
  );
}

/**
 * @param {string} title
 * @param {P.Derived[]} pairs
 */
function part(title, pairs) {
  return pairs.length > 0 && [h("h3", {}, title), valueList(pairs)];
}

/** @param {[string, unknown][]} pairs */
function listed(pairs) {
  return pairs.map(([key, value]) => ({
    label: named(key),
    value: described(value),
  }));
}

/** @param {unknown} value */
function described(value) {
  if (!isMap(value))
    return [value]
      .flat()
      .map((item) => named(`${item}`))
      .join(", ");
  const { damage, bonus, strike_chance: chance } = /** @type {P.Weapon} */ (value);
  return [bonus && signed(bonus), chance && `${chance}%`, damage].filter(Boolean).join(", ");
}

/** @param {string} key */
function named(key) {
  return [...ATTRIBUTES, "ma"].includes(key) ? t(`attribute.${key}`) : spelled(key);
}
