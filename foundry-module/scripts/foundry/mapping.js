import { nested, readMapping } from "../systems/index.js";
import { h } from "../ui/dom.js";
import { editing } from "../ui/forms/editing.js";
import { dependOn, touch } from "../ui/state.js";
import { t } from "../ui/strings.js";
import { withCode } from "../ui/trouble.js";
import { bound, button, hint, labelled, section, textArea, ticked } from "../ui/widgets.js";
import { link, report } from "./session.js";
import { system } from "./system.js";

const EXAMPLE =
  "level = attributes.level.value\nscores.str = attributes.strength.value\nskills.tracking = attributes.skills.tracking.value";

export function unknownSystemNotice() {
  const known = system() || game.settings.get("veilroll", "mapping").trim();
  return known ? undefined : t("foundry.unknownSystem", { system: game.system.title });
}

/** Where the GM says which of an actor's values is which field of the sheet. */
export function mappingSettings() {
  const form = editing("mapping", { text: game.settings.get("veilroll", "mapping") });
  const text = `${form.typed.text}`;
  const save = async () => {
    const { paths, unread } = readMapping(text);
    if (unread.length) throw new Error(t("foundry.badMappingLine", { line: unread[0] }));
    await requireSheetFields(Object.keys(paths));
    await form.saving(game.settings.set("veilroll", "mapping", text));
  };
  const box = textArea(
    bound(text, (now) => form.change("text", now)),
    { rows: 4, placeholder: EXAMPLE, spellcheck: "false" },
  );
  return section(
    t("foundry.actors"),
    hint(unknownSystemNotice() ?? t("foundry.knownSystem", { system: game.system.title })),
    system()?.buttons && [buttonsTick(), hint(t("buttons.help"))],
    labelled(withCode(t("foundry.mapping")), box),
    h("div.vr-row.vr-centred", {}, button(t("foundry.saveMapping"), save), form.state),
  );
}

function buttonsTick() {
  dependOn("sheet buttons");
  const set = (/** @type {boolean} */ on) =>
    game.settings.set("veilroll", "sheetButtons", on).then(() => touch("sheet buttons"), report);
  return ticked(t("buttons.setting"), bound(game.settings.get("veilroll", "sheetButtons"), set));
}

/**
 * The bridge judges the names, on a sheet with nothing in it.
 * @param {string[]} fields
 */
function requireSheetFields(fields) {
  /** @param {string} field */
  const filler = (field) =>
    field.startsWith("abilities.") ? "str" : field.includes(".") ? 1 : null;
  const sheet = nested(Object.fromEntries(fields.map((field) => [field, filler(field)])));
  // In this box the GM types names as they are on the wire, so the message keeps them.
  return link.request("derive", { sheet }).catch((error) => {
    throw error.code === "invalid" ? new Error(error.message) : error;
  });
}
