import { h, redraw, uniqueId } from "./dom.js";
import { notify } from "./widgets.js";

/** Each tab's content is built when it is first shown, and then kept with all that is typed in it. */
export class Tabs {
  list = h("div.vr-tabs", { role: "tablist" });
  body = h("div.vr-body");
  /** @type {Map<string, {tab: HTMLElement, pane: HTMLElement, build: () => Node}>} */
  #tabs = new Map();

  /** @param {Record<string, [label: string, build: () => Node]>} tabs */
  constructor(tabs) {
    const names = Object.keys(tabs);
    for (const [name, [label, build]] of Object.entries(tabs)) {
      const pane = h("div.vr-pane", { role: "tabpanel", id: uniqueId(), "aria-label": label });
      const tab = h("button", { type: "button", role: "tab", "aria-controls": pane.id }, label);
      tab.addEventListener("click", () => {
        notify(tab.closest(".veilroll"));
        this.show(name);
      });
      tab.addEventListener("keydown", (event) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (step) this.show(names.at((names.indexOf(name) + step) % names.length) ?? name)?.focus();
      });
      this.#tabs.set(name, { tab, pane, build });
      this.list.append(tab);
      this.body.append(pane);
    }
    this.show(names[0]);
  }

  /** @param {string} wanted */
  show(wanted) {
    for (const [name, { tab, pane, build }] of this.#tabs) {
      tab.ariaSelected = `${name === wanted}`;
      tab.tabIndex = name === wanted ? 0 : -1;
      pane.hidden = name !== wanted;
      if (name === wanted && !pane.firstChild) redraw(pane, build());
    }
    return this.#tabs.get(wanted)?.tab;
  }
}
