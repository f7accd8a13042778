// A player's own characters, to read.
/** @import * as P from "#protocol" */
/** @import { Host } from "./host.js" */
import { ATTRIBUTES } from "../systems/reading.js";
import { portrait } from "./cards/figures.js";
import { h } from "./dom.js";
import { isMap } from "./forms/values.js";
import { signed, spelled, t } from "./strings.js";
import { hint, valueList } from "./widgets.js";

/** @param {Host} host */
export function ownSheets(host) {
  const sheets = host.link.mirror.own.map((character) => sheet(character, host));
  const properties = { tabindex: 0, role: "region", "aria-label": t("tab.sheet") };
  return h("div.vr-page", properties, sheets.length ? sheets : hint(t("sheet.noneOwned")));
}

/**
 * @param {P.OwnCharacter} character
 * @param {Host} host
 */
function sheet(character, host) {
  const { id, name, derived, modifiers, scopes = {}, told = [] } = character;
  const { scores = {}, ...rest } = character.sheet;
  const fields = Object.entries(rest);
  const tiles = Object.entries(scores).map(([key, score]) =>
    h("div", {}, h("dt", {}, named(key)), h("dd", {}, score)),
  );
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
    h("h2", {}, portrait(character, host), name),
    tiles.length > 0 && h("dl.vr-scores", {}, tiles),
    valueList(listed(fields.filter(([, value]) => !isMap(value)))),
    part(t("modifier.title"), lasting),
    part(t("sheet.told"), told),
    part(t("sheet.derived"), derived),
    fields.map(([key, map]) => isMap(map) && part(named(key), listed(Object.entries(map ?? {})))),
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
    value: [value]
      .flat()
      .map((item) => named(`${item}`))
      .join(", "),
  }));
}

/** @param {string} key */
function named(key) {
  return [...ATTRIBUTES, "ma"].includes(key) ? t(`attribute.${key}`) : spelled(key);
}
