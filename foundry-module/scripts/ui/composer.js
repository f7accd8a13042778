import { Refusal } from "../link/link.js";
import { h, redraw } from "./dom.js";
import { t } from "./strings.js";
import { button, options, ticked } from "./widgets.js";

/** The box in which a post with rolls, or a player's proposal, is written. */
export class Composer {
  #text = h("textarea", {
    rows: 2,
    placeholder: t("composer.example"),
    "aria-label": t("composer.label"),
  });
  #private = h("input", { type: "checkbox" });
  #character = h("select", { "aria-label": t("composer.character") });

  /** @param {import("../link/link.js").Link} link */
  constructor(link) {
    const audience = () => (this.#private.checked ? "gm" : "table");
    const post = button(t("composer.post"), () =>
      this.#send((text) =>
        link.request("post", {
          text,
          audience: audience(),
          speaker: this.#character.value || undefined,
        }),
      ),
    );
    const propose = button(t("composer.propose"), () =>
      this.#send((text) => link.request("propose", { text, character: this.#character.value })),
    );
    this.#text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      post.click();
    });
    const draw = () => {
      const mine = [...link.mirror.character.values()].filter(({ view }) => view === "own");
      redraw(
        this.#character,
        options(
          mine.map(({ id, name }) => ({ value: id, label: name })),
          this.#character.value,
        ),
      );
      this.#character.hidden = mine.length < 2;
      propose.hidden = !mine.length;
    };
    link.mirror.on("character", draw);
    draw();
    const asPost = h(
      "div.vr-row.vr-centred",
      {},
      post,
      ticked(t("composer.private"), this.#private),
    );
    this.element = h(
      "div.vr-stack.vr-composer",
      {},
      this.#text,
      h("div.vr-bar", {}, asPost, h("div.vr-row.vr-unbroken", {}, this.#character, propose)),
    );
  }

  /** @param {string} character */
  speakAs(character) {
    this.#character.value = character;
    if (!this.#character.value) this.#character.selectedIndex = 0;
    this.#text.focus();
  }

  /**
   * Give back a text that could not be posted, with the fault in it selected.
   * @param {string} text
   * @param {unknown} error
   * @param {"table" | "gm"} audience
   */
  restore(text, error, audience) {
    this.#private.checked ||= audience === "gm";
    this.#text.value = [text, this.#text.value].filter(Boolean).join("\n");
    this.#pointAt(error);
  }

  /** @param {(text: string) => Promise<unknown>} request */
  async #send(request) {
    const text = this.#text.value;
    if (!text.trim()) return this.#text.focus();
    try {
      await request(text);
    } catch (error) {
      this.#pointAt(error);
      throw error;
    }
    const now = this.#text.value;
    if (now.startsWith(text)) this.#text.value = now.slice(text.length);
  }

  /** @param {unknown} error */
  #pointAt(error) {
    this.#text.focus();
    if (!(error instanceof Refusal && error.span)) return;
    // The bridge counts code points, and a text box UTF-16 units.
    const [start, end] = error.span.map(
      (place) => [...this.#text.value].slice(0, place).join("").length,
    );
    this.#text.setSelectionRange(start, end);
  }
}
