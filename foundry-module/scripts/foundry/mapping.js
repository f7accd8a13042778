import { nested, readMapping, SYSTEMS } from "../systems/index.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/strings.js";
import { button, explained, hint, labelled, section } from "../ui/widgets.js";
import { link } from "./session.js";

const EXAMPLE =
  "level = attributes.level.value\nscores.str = attributes.strength.value\nskills.tracking = attributes.skills.tracking.value";

export function unknownSystemNotice() {
  const known = SYSTEMS[game.system.id] || game.settings.get("veilroll", "mapping").trim();
  return known ? undefined : t("foundry.unknownSystem", { system: game.system.title });
}

/** Where the GM says which of an actor's values is which field of the sheet. */
export function mappingSettings() {
  const text = h(
    "textarea",
    { rows: 4, placeholder: EXAMPLE, spellcheck: "false" },
    game.settings.get("veilroll", "mapping"),
  );
  const state = h("span.vr-hint", { role: "status" });
  const save = async () => {
    const { paths, unread } = readMapping(text.value);
    if (unread.length) throw new Error(t("foundry.badMappingLine", { line: unread[0] }));
    await requireSheetFields(Object.keys(paths));
    await game.settings.set("veilroll", "mapping", text.value);
    state.textContent = t("common.saved");
  };
  return section(
    t("foundry.actors"),
    hint(unknownSystemNotice() ?? t("foundry.knownSystem", { system: game.system.title })),
    labelled(explained(t("foundry.mapping")), text),
    h("div.vr-row.vr-centred", {}, button(t("foundry.saveMapping"), save), state),
  );
}

/**
 * The bridge judges the names, on a sheet with nothing in it.
 * @param {string[]} fields
 */
function requireSheetFields(fields) {
  /** @param {string} field */
  const filler = (field) =>
    field.startsWith("abilities.") ? "str" : field.includes(".") ? 1 : null;
  return link.request("derive", {
    sheet: nested(Object.fromEntries(fields.map((field) => [field, filler(field)]))),
  });
}
