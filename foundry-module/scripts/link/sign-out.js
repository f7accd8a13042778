/** @import { Pairing } from "./pairing.js" */
import { randomId } from "./channel.js";
import { Emitter } from "./emitter.js";
import { greet } from "./pairing.js";

/** @typedef {{change: []}} SignOutEvents */

/**
 * Signing a browser out, in all of its tabs.
 * @extends {Emitter<SignOutEvents>}
 */
export class SignOut extends Emitter {
  /** @type {"underway" | "done" | "unheard" | "elsewhere" | undefined} */
  state;
  #key;
  #unpair;

  /**
   * @param {string} key In `localStorage`, where it changes at each signing out.
   * @param {() => Promise<Pairing[]>} unpair Disconnects, and gives up every pairing.
   */
  constructor(key, unpair) {
    super();
    this.#key = key;
    this.#unpair = unpair;
    addEventListener("storage", (event) => event.key === key && this.#leave("elsewhere"));
  }

  async run() {
    localStorage.setItem(this.#key, randomId());
    this.#become((await this.#leave("underway")) ? "done" : "unheard");
  }

  /**
   * The table is forgotten first, since the bridge may be away.
   * @param {SignOut["state"]} state
   * @returns {Promise<boolean>} Whether every token has ended.
   */
  async #leave(state) {
    const pairings = await this.#unpair();
    this.#become(state);
    const answers = await Promise.all(
      pairings.map((pairing) => greet(pairing, { type: "sign_out", id: randomId() })),
    );
    return answers.every((answer) => answer?.type === "welcome" || answer?.code === "unauthorized");
  }

  /** @param {SignOut["state"]} state */
  #become(state) {
    this.state = state;
    this.emit("change");
  }
}
