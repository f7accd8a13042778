// A prepared check in a journal or on the hotbar. Both reach every player's machine, so they
// hold only its random id and a neutral name.
/** @import * as P from "#protocol" */
import { element, h } from "../ui/dom.js";
import { guarded } from "../ui/presses.js";
import { t } from "../ui/strings.js";
import { button } from "../ui/widgets.js";
import { fire } from "./api.js";
import { seen } from "./seen.js";
import { link, report } from "./session.js";

const ID = /^[0-9a-f]{16}$/;

/** @typedef {{id: string, neutral: string, control: WeakRef<HTMLElement>}} Rendered */

/** @type {Set<Rendered>} The links on a GM's screen, which lose their names on signing out. */
const rendered = new Set();

/** @param {P.Prepared} prepared */
export function preparedLink({ id }) {
  const text = `@Veilroll[${id}]{${t("foundry.neutralName")}}`;
  const ondragstart = (/** @type {DragEvent} */ { dataTransfer }) => {
    // The hotbar reads the JSON. With no `type` in it, a journal's editor takes the HTML instead.
    dataTransfer?.setData("text/plain", JSON.stringify({ veilroll: id }));
    dataTransfer?.setData("text/html", element(h("span", {}, text)).outerHTML);
  };
  return button(t("foundry.drag"), () => game.clipboard.copyPlainText(text), {
    draggable: "true",
    title: t("foundry.dragHelp"),
    ondragstart,
  });
}

/** @param {Rendered} shown */
function name(shown) {
  const control = shown.control.deref();
  if (control) control.textContent = link.mirror.prepared.get(shown.id)?.name ?? shown.neutral;
  else rendered.delete(shown);
}

export function addLinks() {
  CONFIG.TextEditor.enrichers.push({
    ...{ id: "veilroll" }, // `onRender` needs it, though the types do not list it.
    pattern: /@Veilroll\[([0-9a-f]{16})\](?:\{([^}]*)\})?/g,
    enricher: async ([, id, written]) => {
      const neutral = written || t("foundry.neutralName");
      // The real name is put in only on screen: enriched HTML can end up stored in a message.
      const control = h("button.veilroll-link", { type: "button", "data-prepared": id }, neutral);
      return element(game.user.isGM ? control : h("span", {}, neutral));
    },
    onRender(enriched) {
      const control = /** @type {HTMLElement | null} */ (enriched.querySelector("[data-prepared]"));
      const id = control?.dataset.prepared;
      if (!control || !id || !game.user.isGM) return;
      const shown = { id, neutral: control.textContent, control: new WeakRef(control) };
      rendered.add(shown);
      seen.add("journal");
      name(shown);
      guarded(control).onclick = () => fire(id).catch(report);
    },
  });

  link.mirror.on("state", () => rendered.forEach(name));

  Hooks.on("hotbarDrop", (_bar, data, slot) => {
    const id = Reflect.get(data, "veilroll");
    if (typeof id !== "string" || !ID.test(id)) return;
    seen.add("hotbar");
    assignMacro(id, Number(slot)).catch(report);
    return false;
  });
}

/**
 * @param {string} id
 * @param {number} slot
 */
async function assignMacro(id, slot) {
  const command = `game.modules.get("veilroll").api.fire("${id}");`;
  const macro =
    game.macros.find((known) => known.command === command && known.isAuthor) ??
    (await Macro.create({
      name: t("foundry.neutralName"),
      type: "script",
      img: "icons/svg/d20.svg",
      command,
    }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}
