/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";
import { focusOn } from "./screen.js";
import { cell } from "./state.js";
import { t } from "./strings.js";
import { endTrouble } from "./trouble.js";

/** Empty for the first. */
export const currentTab = cell("tab", "");

/**
 * @param {Record<string, () => Child>} panes By the name of each tab.
 * @param {number} waiting How much waits on the first.
 * @param {Child} [beside]
 */
export function tabs(panes, waiting, beside) {
  const names = Object.keys(panes);
  const current = currentTab.get() || names[0];
  /** @param {number} place */
  const show = (place) => {
    const name = names.at(place % names.length) ?? "";
    endTrouble();
    currentTab.set(name === names[0] ? "" : name);
    focusOn(`tab ${name}`);
  };
  const buttons = names.map((name, place) => {
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) show(place + step);
    };
    const properties = {
      type: "button",
      role: "tab",
      tabindex: name === current ? 0 : -1,
      "aria-label": t(`tab.${name}`),
      "aria-selected": `${name === current}`,
      "data-name": `tab ${name}`,
      "data-count": (!place && waiting) || undefined,
    };
    return h("button", { ...properties, onclick: () => show(place), onkeydown }, t(`tab.${name}`));
  });
  const pane = { role: "tabpanel", key: current, "aria-label": t(`tab.${current}`) };
  return {
    list: h("div.vr-tabs", {}, h("div", { role: "tablist" }, buttons), beside),
    pane: h("div.vr-pane", { ...pane, "data-name": "pane" }, panes[current]()),
  };
}
