/** @import { Host } from "../host.js" */
import { Emitter } from "../../link/emitter.js";
import { h, redraw } from "../dom.js";
import { matches, t } from "../strings.js";
import { button, hint, textInput } from "../widgets.js";

const MOST_SHOWN = 16;

/**
 * Who is in the call.
 * @extends {Emitter<{change: []}>}
 */
export class Roster extends Emitter {
  /** @type {Set<string>} */
  #selected = new Set();
  #chips = h("div.vr-chips", { role: "group", "aria-label": t("call.who") });
  #filter = textInput({
    type: "search",
    placeholder: t("call.findCharacter"),
    "aria-label": t("call.findCharacter"),
  });
  #mirror;

  /** @param {Host} host */
  constructor(host) {
    super();
    this.#mirror = host.link.mirror;
    const party = () =>
      this.select(this.#mirror.cast.filter((c) => c.owners.length).map((c) => c.id));
    this.element = h(
      "section.vr-stack",
      {},
      h(
        "div.vr-bar",
        {},
        h("h2", {}, t("call.who")),
        button(t("call.party"), party, { look: "quiet" }),
        button(t("call.nobody"), () => this.select([]), { look: "quiet" }),
        host.shortcuts?.(),
      ),
      this.#filter,
      this.#chips,
    );
    this.#filter.addEventListener("input", () => this.#draw());
    this.#mirror.on("character", () => this.#draw());
    this.#draw();
  }

  get ids() {
    return [...this.#selected].filter((id) => this.#mirror.character.has(id));
  }

  /** @param {string[]} ids */
  select(ids) {
    this.#selected = new Set(ids);
    this.#draw();
    this.emit("change");
  }

  #draw() {
    const { cast } = this.#mirror;
    const typed = this.#filter.value;
    const found = typed ? cast.filter(({ name }) => matches(name, typed)) : cast;
    const ordered = [
      ...found.filter((c) => c.owners.length),
      ...found.filter((c) => !c.owners.length),
    ];
    const first = ordered.slice(0, MOST_SHOWN);
    const shown = new Set([...first, ...cast.filter(({ id }) => this.#selected.has(id))]);
    const chips = [...shown].map(({ id, name, owners }) => {
      const pressed = this.#selected.has(id);
      const toggle = () =>
        this.select(pressed ? this.ids.filter((other) => other !== id) : [...this.ids, id]);
      const attributes = { type: "button", key: id, "aria-pressed": `${pressed}`, onclick: toggle };
      return h(
        "button.vr-chip",
        attributes,
        name,
        !owners.length && h("small", {}, ` ${t("call.npc")}`),
      );
    });
    const more = ordered.length - first.length;
    this.#filter.hidden = cast.length <= MOST_SHOWN && !typed;
    redraw(
      this.#chips,
      chips,
      more > 0 && hint(t("call.moreCharacters", { more })),
      !cast.length && hint(t("call.noCharacters")),
    );
  }
}
