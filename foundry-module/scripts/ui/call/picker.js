// The box in which a check is found.
/** @import { Input } from "../dom.js" */
/** @import { Site } from "../site.js" */
/** @import { Option } from "./search.js" */
import { h } from "../dom.js";
import { focusOn, withElement } from "../screen.js";
import { emptyCell } from "../state.js";
import { t } from "../strings.js";
import { bound, textInput } from "../widgets.js";
import { change, draftOf } from "./actions.js";
import { kindOf, searching } from "./draft.js";
import { found, optionsOf } from "./search.js";
import { titleOf } from "./terms.js";

const MOST_SHOWN = 200;
const LIST = "vr-checks";

/** @type {import("../state.js").Cell<{typed?: string, active: number} | undefined>} While open. */
const search = emptyCell("search");

/** @param {Site} site */
export function picker(site) {
  const [draft, table, now] = [draftOf(site), site.link.mirror, search.get()];
  const options = now
    ? found(optionsOf(table, draft.characters), now.typed ?? "").slice(0, MOST_SHOWN)
    : [];
  const active = Math.min(now?.active ?? 0, options.length - 1);
  /** @param {Option} [option] */
  const pick = (option) => {
    if (!option) return;
    search.set(undefined);
    change(site, (old) => searching(old, option.start, table));
    focusOn("picker", (input) => input.select());
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step)
      search.set({
        ...now,
        active: now ? (active + step + options.length) % (options.length || 1) : 0,
      });
    else if (now && event.key === "Escape") search.set(undefined);
    else if (now && event.key === "Enter") pick(options[active]);
    else return;
    withElement("active check", (item) => item.scrollIntoView({ block: "nearest" }));
    event.preventDefault();
    event.stopPropagation();
  };
  const onclick = (/** @type {Input} */ event) => {
    if (now) return;
    event.currentTarget.select(); // So that typing replaces the last check's name.
    search.set({ active: 0 });
  };
  const text = now?.typed ?? titleOf(kindOf(draft, table), draft.terms);
  const input = textInput(
    bound(text, (typed) => search.set({ typed, active: 0 })),
    {
      role: "combobox",
      placeholder: t("call.findCheck"),
      "data-name": "picker",
      "aria-label": t("call.check"),
      "aria-autocomplete": "list",
      "aria-expanded": `${Boolean(now)}`,
      "aria-controls": now && LIST,
      "aria-activedescendant": active >= 0 && `${LIST}-${active}`,
      onfocus: (/** @type {Input} */ event) => event.currentTarget.select(),
      onclick,
      onblur: () => search.set(undefined),
      onkeydown,
    },
  );
  return h("div.vr-picker", {}, input, now && list(options, active, pick));
}

/**
 * @param {Option[]} options
 * @param {number} active
 * @param {(option: Option) => void} pick
 */
function list(options, active, pick) {
  const items = options.map((option, place) => {
    const marks = place === active && { "aria-selected": "true", "data-name": "active check" };
    const properties = {
      role: "option",
      id: `${LIST}-${place}`,
      onclick: () => pick(option),
      ...marks,
    };
    return h("li", properties, option.name, " ", h("small", {}, option.detail));
  });
  const properties = {
    role: "listbox",
    id: LIST,
    tabindex: -1,
    "aria-label": t("call.checks"),
    onmousedown: (/** @type {Event} */ event) => event.preventDefault(), // Keeps the focus.
  };
  const none = h("li", { role: "option", "aria-disabled": "true" }, t("call.noCheck"));
  return h("ul.vr-options", properties, items.length ? items : none);
}
