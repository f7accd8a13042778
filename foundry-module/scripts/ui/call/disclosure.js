/** @import * as P from "#protocol" */
import { LEVELS } from "../cards/gm-card.js";
import { h, uniqueId } from "../dom.js";
import { t } from "../strings.js";
import { ticked } from "../widgets.js";

/** @typedef {P.Check["disclosure"]} Level */

/** Who gets how much. It sits beside the buttons, so nothing is more public than it looks. */
export class DisclosureBar {
  #name = uniqueId();
  #radios = LEVELS.map((value) => h("input", { type: "radio", name: this.#name, value }));
  #meaning = h("p.vr-hint", { id: uniqueId() });
  #owners = h("input", { type: "checkbox" });
  #npcs = h("input", { type: "checkbox" });
  #npcTick = ticked(t("call.showNpcs"), this.#npcs);
  #ownersTick = ticked(t("call.ownersOnly"), this.#owners);
  #npcsOnly = false;
  ladder = h(
    "div.vr-ladder",
    {
      role: "radiogroup",
      "aria-label": t("call.disclosure"),
      "aria-describedby": this.#meaning.id,
    },
    LEVELS.map((level, place) =>
      h("label", { "data-level": level }, this.#radios[place], h("span", {}, t(`level.${level}`))),
    ),
  );
  element = h(
    "div.vr-stack.vr-tight",
    {},
    this.ladder,
    h("div.vr-bar", {}, this.#meaning, this.#ownersTick, this.#npcTick),
  );

  get level() {
    return LEVELS[this.#radios.findIndex(({ checked }) => checked)] ?? "secret";
  }

  /** @param {Level} level */
  set level(level) {
    this.#radios[LEVELS.indexOf(level)].checked = true;
  }

  get audience() {
    return this.#owners.checked ? "owners" : "table";
  }

  /** @param {"owners" | "table"} audience */
  set audience(audience) {
    this.#owners.checked = audience === "owners";
  }

  /** An NPC's check is secret unless the GM says otherwise for this very call. */
  get npcLevel() {
    return this.#npcs.checked && !this.#npcTick.hidden ? this.level : "secret";
  }

  hideNpcsAgain() {
    this.#npcs.checked = false;
  }

  /** @param {P.GmCharacter[]} characters */
  describe(characters) {
    const secret = this.level === "secret";
    const npcs = characters.filter(({ owners }) => !owners.length).length;
    this.#npcTick.hidden = secret || !npcs;
    this.#npcsOnly = npcs > 0 && npcs === characters.length;
    this.#ownersTick.hidden = secret || (this.#npcsOnly && !this.#owners.checked);
    const veiled = this.#npcsOnly && !secret && this.npcLevel === "secret";
    this.ladder.toggleAttribute("data-overruled", veiled);
    this.#meaning.textContent = veiled ? t("call.npcsSecret") : t(`meaning.${this.level}`);
  }
}
