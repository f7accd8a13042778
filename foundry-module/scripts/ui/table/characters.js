/** @import { Link } from "../../link/link.js" */
import { randomId } from "../../link/channel.js";
import { h, redraw } from "../dom.js";
import { matches, t } from "../strings.js";
import { button, hint, labelled, textInput } from "../widgets.js";
import { SheetEditor } from "./sheet-editor.js";

const MOST_SHOWN = 60;

/** @param {Link} link */
export function charactersTab(link) {
  const { mirror } = link;
  const search = textInput({ type: "search" });
  const list = h("div.vr-chips");
  const stage = h("div");
  /** @type {Map<string, SheetEditor>} Each is kept, with whatever is typed in it and not yet saved. */
  const editors = new Map();
  let openId = "";

  /** @param {string} id */
  const open = (id) => {
    const editor = editors.get(id) ?? new SheetEditor(link, id);
    editors.set(id, editor);
    openId = id;
    redraw(stage, editor.element);
    draw();
    return editor;
  };

  const draw = () => {
    const found = mirror.cast.filter(({ name }) => matches(name, search.value));
    const chips = found
      .slice(0, MOST_SHOWN)
      .map(({ id, name }) =>
        h(
          "button.vr-chip",
          { type: "button", key: id, "aria-pressed": `${id === openId}`, onclick: () => open(id) },
          name,
        ),
      );
    const more = found.length - chips.length;
    redraw(list, chips, more > 0 && hint(t("call.moreCharacters", { more })));
    if (!openId) redraw(stage, hint(t(mirror.cast.length ? "sheet.pickOne" : "sheet.empty")));
  };

  mirror.on("character", () => {
    for (const [id, editor] of editors) {
      if (editor.follow()) continue;
      editors.delete(id);
      if (id === openId) openId = "";
    }
    draw();
  });
  for (const topic of /** @type {const} */ (["member", "info"])) {
    mirror.on(topic, () => editors.forEach((editor) => editor.follow()));
  }
  search.addEventListener("input", draw);
  draw();

  const add = () => {
    const unsaved = [...editors.keys()].find((id) => !mirror.character.has(id));
    open(unsaved ?? randomId()).focus();
  };
  const side = h(
    "div.vr-stack",
    {},
    labelled(t("common.search"), search),
    list,
    button(t("sheet.new"), add),
  );
  return h("div.vr-page.vr-master", {}, side, stage);
}
