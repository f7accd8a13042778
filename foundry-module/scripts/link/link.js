/** @import * as P from "#protocol" */
/** @import { Channel, Frame, OpenChannel } from "./channel.js" */
import { randomId } from "./channel.js";
import { Emitter } from "./emitter.js";
import { Mirror } from "./mirror.js";

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 8000;
/** A new request waits out a blip this long. Any longer, and its sender has moved on. */
const PATIENCE_MS = 3000;
/** Below the bridge's limit on a frame, past which it would close and be sent the frame again. */
const MOST_BYTES = 250_000;
const MOST_ADVENTURE_BYTES = 1024 * 1024;

/** A request that did not happen. */
export class Refusal extends Error {
  /**
   * @param {Pick<P.Error, "message" | "field" | "span" | "unable"> & {code: string}} error
   * @param {{type: string, terms?: {kind: string}, fact?: {fact: string}}} [request]
   */
  constructor({ code, message, field, span, unable = [] }, request) {
    super(message);
    this.code = code;
    this.field = field;
    this.unable = unable;
    this.request = request;
    this.span = span ?? undefined;
  }
}

/**
 * @typedef {object} Pending
 * @property {{type: string}} frame
 * @property {(answer: never) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 * @property {ReturnType<typeof setTimeout>} [patience]
 */

/**
 * @typedef {{status: [], forget: [], steward: [], card: [P.Card], actor_change: [P.ActorChange],
 *   world_clock: [P.WorldClock], initiative: [P.Initiative]}} LinkEvents
 */

/**
 * A connection that mends itself. Requests in flight are sent again under their own ids, so
 * the bridge carries each out once. On `forget`, whoever holds anything of the table drops it.
 * @extends {Emitter<LinkEvents>}
 */
export class Link extends Emitter {
  /** @type {"unpaired" | "connecting" | "online" | "offline" | "refused"} */
  status = "unpaired";
  /** @type {P.Welcome | undefined} */
  welcome;
  /** @type {P.Error | undefined} Why the bridge last closed the connection, if it said. */
  refusal;
  /** @type {object | undefined} Set while this is the steward, and new for each such term. */
  steward;
  /** @type {(badge: string) => boolean} Whether to take that table's stewardship when offered. */
  serves = () => true;
  mirror = new Mirror();

  /** @type {OpenChannel | undefined} */
  #open;
  /** @type {Channel | undefined} */
  #channel;
  /** @type {Map<string, Pending>} */
  #pending = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #failures = 0;

  /** @param {OpenChannel} [open] Leave out to disconnect. */
  use(open) {
    this.#open = open;
    this.#failures = 0;
    this.#giveUp({ code: "offline", message: "" });
    this.#drop(open ? "connecting" : "unpaired");
    if (this.welcome || !open) this.#forget();
    this.reconnect();
  }

  reconnect() {
    if (!this.#open) return;
    this.#drop(this.status === "offline" ? "offline" : "connecting");
    this.refusal = undefined;
    this.#channel = this.#open(
      (frame) => this.#receive(frame),
      () => this.#lost(),
    );
  }

  /**
   * @template {keyof P.Protocol["requests"]} Type
   * @param {Type} type
   * @param {Omit<P.Protocol["requests"][Type], "type" | "id">} fields
   * @returns {Promise<P.Protocol["answers"][Type]>}
   */
  request(type, fields) {
    return new Promise((resolve, reject) => {
      const frame = { ...fields, type, id: randomId() };
      const most = /^(import|preview)_adventure$/.test(type) ? MOST_ADVENTURE_BYTES : MOST_BYTES;
      if (new TextEncoder().encode(JSON.stringify(frame)).length > most) {
        throw new Refusal({ code: "oversized", message: "" });
      }
      /** @type {Pending} */
      const pending = { frame, resolve, reject };
      this.#pending.set(frame.id, pending);
      if (this.status === "online") return this.#channel?.send(frame);
      const patience = ["connecting", "offline"].includes(this.status) ? PATIENCE_MS : 0;
      pending.patience = setTimeout(() => {
        this.#pending.delete(frame.id);
        reject(new Refusal({ code: "offline", message: "" }));
      }, patience);
    });
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "welcome") return this.#welcomed(frame);
    if (frame.type === "error" && frame.id === null) return this.#turnedAway(frame);
    if (this.status !== "online") return;
    if (frame.type === "ok" || frame.type === "error") {
      const pending = this.#pending.get(frame.id ?? "");
      this.#pending.delete(frame.id ?? "");
      if (frame.type === "ok") pending?.resolve(/** @type {never} */ (frame));
      else pending?.reject(new Refusal(frame, pending.frame));
    } else if (frame.type === "steward") {
      if (!this.serves(frame.badge)) return;
      this.steward = {};
      this.emit("steward");
    } else if (frame.type === "initiative") {
      this.emit("initiative", frame);
    } else if (frame.type === "card") {
      this.emit("card", frame);
    } else if (frame.type === "actor_change") {
      this.emit("actor_change", frame);
    } else if (frame.type === "world_clock") {
      this.emit("world_clock", frame);
    } else {
      this.mirror.apply(frame);
    }
  }

  /** @param {P.Welcome} welcome */
  #welcomed(welcome) {
    this.welcome = welcome;
    this.status = "online";
    this.#failures = 0;
    for (const pending of this.#pending.values()) {
      clearTimeout(pending.patience);
      this.#channel?.send(pending.frame);
    }
    this.mirror.reset(welcome.state);
    this.emit("status");
  }

  /** @param {P.Error} error */
  #turnedAway(error) {
    if (error.code !== "unauthorized" && error.code !== "protocol") return;
    this.refusal = error;
    this.#giveUp(error);
    this.#drop("refused");
    if (error.code === "unauthorized") this.#forget();
  }

  #forget() {
    this.welcome = undefined;
    this.emit("forget");
    this.mirror.reset({ characters: [], waiting: [], proposals: [] });
  }

  #lost() {
    this.#drop(this.#failures > 1 ? "offline" : "connecting");
    const wait = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.reconnect(), wait * (0.5 + Math.random() / 2));
  }

  /** @param {Link["status"]} status */
  #drop(status) {
    clearTimeout(this.#retry);
    this.#channel?.close();
    this.#channel = undefined;
    this.steward = undefined;
    if (status === this.status) return;
    this.status = status;
    this.emit("status");
  }

  /** @param {ConstructorParameters<typeof Refusal>[0]} error */
  #giveUp(error) {
    for (const { reject, patience } of this.#pending.values()) {
      clearTimeout(patience);
      reject(new Refusal(error));
    }
    this.#pending.clear();
  }
}
