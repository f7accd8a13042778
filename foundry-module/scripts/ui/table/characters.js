/** @import { Site } from "../site.js" */
import { randomId } from "../../link/channel.js";
import { chip } from "../call/roster.js";
import { nameOf } from "../cast.js";
import { h } from "../dom.js";
import { focusOn } from "../screen.js";
import { cell } from "../state.js";
import { matches, t } from "../strings.js";
import { button, hint, labelled, textInput } from "../widgets.js";
import { monsterReader } from "./monster.js";
import { sheetEditor } from "./sheet-editor.js";

const MOST_SHOWN = 60;
const MONSTER = "\n";
const search = cell("character search", "");
const opened = cell("character opened", "");
/** The id that the new character will have, until it is saved. */
const unsaved = cell("character unsaved", "");

/** @param {Site} site */
export function charactersTab(site) {
  const table = site.link.mirror;
  const { cast } = table;
  const id = opened.get();
  const found = cast.filter((character) => matches(nameOf(table, character.id), search.get()));
  const chips = found
    .slice(0, MOST_SHOWN)
    .map((character) => chip(site, character, character.id === id, () => opened.set(character.id)));
  const more = found.length - chips.length;
  const add = () => {
    unsaved.step((old) => old || randomId());
    opened.set(unsaved.get());
    focusOn("sheet name");
  };
  const side = h(
    "div.vr-stack",
    {},
    labelled(t("common.search"), textInput(search, { type: "search" })),
    h("div.vr-chips", {}, chips, more > 0 && hint(t("call.moreCharacters", { more }))),
    button(t("sheet.new"), add),
    button(t("monster.title"), () => opened.set(MONSTER)),
  );
  if (id === MONSTER) return h("div.vr-page.vr-master", {}, side, monsterReader(site));
  const exists = id && (id === unsaved.get() || table.character.has(id));
  const made = () => unsaved.step((old) => (old === id ? "" : old));
  const editor = exists
    ? sheetEditor(site, id, made)
    : hint(t(cast.length ? "sheet.pickOne" : "sheet.empty"));
  return h("div.vr-page.vr-master", {}, side, editor);
}
