/** @import { Channel, Frame, OpenChannel } from "./channel.js" */
/** @import { Pairing } from "./pairing.js" */
import { socketChannel } from "./channel.js";

/**
 * What crosses Foundry's socket. `join` and `request` go to the GMs; the rest come from one.
 * @typedef {{kind: "join"} | {kind: "request", frame: object}
 *   | {kind: "frame", frame: Frame} | {kind: "closed"} | {kind: "steward"}} Envelope
 */

const SILENCE_MS = 4000;
const REJOIN_MS = 500;

/** The steward's half: one bridge connection for each player, as that player. */
export class Relay {
  /** @type {Map<string, {channel: Channel, opened: number, rejoin?: ReturnType<typeof setTimeout>}>} */
  #seats = new Map();
  #pairing;
  #tell;

  /**
   * @param {Pairing} pairing
   * @param {(user: string, envelope: Envelope) => void} tell
   */
  constructor(pairing, tell) {
    this.#pairing = pairing;
    this.#tell = tell;
  }

  /**
   * @param {Envelope} envelope
   * @param {{id: string, name: string}} player As Foundry's server stamped the message.
   */
  receive(envelope, player) {
    const seat = this.#seats.get(player.id);
    if (envelope.kind === "request") {
      if (seat) seat.channel.send(envelope.frame);
      else this.#tell(player.id, { kind: "closed" });
    } else if (envelope.kind === "join") {
      // Each join needs a fresh welcome, but a player may not have us reconnect without pause.
      const wait = seat ? seat.opened + REJOIN_MS - performance.now() : 0;
      if (seat && wait > 0) seat.rejoin ??= setTimeout(() => this.#seat(player), wait);
      else this.#seat(player);
    }
  }

  /** @param {string} user */
  unseat(user) {
    clearTimeout(this.#seats.get(user)?.rejoin);
    this.#seats.get(user)?.channel.close();
    this.#seats.delete(user);
  }

  close() {
    for (const user of [...this.#seats.keys()]) this.#hangUp(user);
  }

  /** @param {string} user */
  #hangUp(user) {
    this.unseat(user);
    this.#tell(user, { kind: "closed" });
  }

  /** @param {{id: string, name: string}} player */
  #seat({ id, name }) {
    this.unseat(id);
    const { address, token } = this.#pairing;
    const channel = socketChannel(address, { token, as: id, name })(
      (frame) => this.#tell(id, { kind: "frame", frame }),
      () => this.#hangUp(id),
    );
    this.#seats.set(id, { channel, opened: performance.now() });
  }
}

/** The player's half. Foundry gives no receipts, so silence counts as a lost connection. */
export class RelayedLine {
  /** @type {((envelope: Envelope) => void) | undefined} */
  receive;
  #tellGms;

  /** @param {(envelope: Envelope) => boolean} tellGms False when no GM is there. */
  constructor(tellGms) {
    this.#tellGms = tellGms;
  }

  /** @type {OpenChannel} */
  open = (receive, closed) => {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let silence;
    /** @param {Envelope} envelope */
    const tell = (envelope) => {
      const patience = this.#tellGms(envelope) ? SILENCE_MS : 0;
      silence ??= setTimeout(closed, patience);
    };
    const heard = () => {
      clearTimeout(silence);
      silence = undefined;
    };
    this.receive = (envelope) => {
      if (envelope.kind === "closed") closed();
      if (envelope.kind !== "frame") return;
      if (["welcome", "ok", "error"].includes(envelope.frame.type)) heard();
      receive(envelope.frame);
    };
    tell({ kind: "join" });
    return {
      send: (frame) => tell({ kind: "request", frame }),
      close: () => {
        heard();
        this.receive = undefined;
      },
    };
  };
}
