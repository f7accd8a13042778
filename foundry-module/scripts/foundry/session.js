// This browser's link to the bridge: direct for a GM, through the steward for a player.
/** @import { Envelope } from "../link/relay.js" */
import { socketChannel } from "../link/channel.js";
import { Link } from "../link/link.js";
import { Relay, RelayedLine } from "../link/relay.js";
import { SignOut } from "../link/sign-out.js";
import { explain } from "../ui/messages.js";
import { useStrings } from "../ui/strings.js";

const SOCKET = "module.veilroll";
export const ICON = "fa-solid fa-eye-low-vision";
export const link = new Link();

export function registerSettings() {
  useStrings((key) => game.i18n.localize(key));
  // Only the `client` scope stays in this browser. Every other is sent to all players.
  game.settings.register("veilroll", "pairings", {
    scope: "client",
    config: false,
    type: Object,
    default: {},
  });
  game.settings.register("veilroll", "compact", {
    scope: "client",
    config: false,
    type: Boolean,
    default: false,
  });
  for (const name of /** @type {const} */ (["mapping", "table", "probe"])) {
    game.settings.register("veilroll", name, {
      scope: "world",
      config: false,
      type: String,
      default: "",
    });
  }
  game.settings.register("veilroll", "sheetButtons", {
    name: "VEILROLL.buttons.setting",
    hint: "VEILROLL.buttons.help",
    scope: "world",
    config: true,
    type: Boolean,
    default: false,
  });
}

/** A client setting is shared by every world and login in the browser. */
export function seat() {
  return `${game.world.id} ${game.user.id}`;
}

export function pairing() {
  return game.user.isGM ? game.settings.get("veilroll", "pairings")[seat()] : undefined;
}

/** @param {import("../link/pairing.js").Pairing} [next] */
export async function pair(next) {
  await game.settings.set("veilroll", "pairings", {
    ...game.settings.get("veilroll", "pairings"),
    [seat()]: next,
  });
  connectAsGm();
}

export function shareSignOut() {
  return new SignOut(`veilroll ${seat()} signed out`, async () => {
    const paired = pairing();
    if (game.user.isGM) await pair();
    return paired ? [paired] : [];
  });
}

export function connect() {
  if (!game.user.isGM) return connectAsPlayer();
  relayWhileSteward();
  connectAsGm();
}

/**
 * @param {object} message
 * @param {string[]} recipients
 */
export function emit(message, recipients) {
  // With no recipients, Foundry might send it to everyone.
  if (recipients.length) game.socket.emit(SOCKET, message, { recipients });
  return recipients.length > 0;
}

/**
 * @template Message
 * @param {(message: Message, sender: User.Stored) => unknown} listener
 *   The sender is the one that Foundry's server stamped, never one that the message names.
 */
export function listen(listener) {
  game.socket.on(SOCKET, (/** @type {Message} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && message) listener(message, sender);
  });
}

/** @param {{gms: boolean}} which */
export function present({ gms }) {
  return game.users.filter((user) => user.active && user.isGM === gms).map((user) => user.id);
}

/**
 * Foundry's notifications are HTML.
 * @param {"info" | "warn" | "error"} level
 * @param {unknown} message
 */
export function notify(level, message, options = {}) {
  ui.notifications[level](foundry.utils.escapeHTML(explain(message).replaceAll("`", "")), options);
}

/** @param {unknown} error */
export function report(error) {
  notify("error", error);
}

function connectAsGm() {
  const paired = pairing();
  const hello = { foundry: true, name: game.user.name.slice(0, 200) };
  link.use(paired && socketChannel(paired.address, { ...hello, token: paired.token }));
}

function relayWhileSteward() {
  /** @type {Relay | undefined} */
  let relay;
  link.on("steward", () => {
    const paired = pairing();
    relay = paired && new Relay(paired, (user, envelope) => emit(envelope, [user]));
    emit({ kind: "steward" }, present({ gms: false }));
  });
  link.on("status", () => {
    if (link.steward) return;
    relay?.close();
    relay = undefined;
  });
  listen(
    (/** @type {Envelope} */ envelope, { id, name, isGM }) =>
      isGM || relay?.receive(envelope, { id, name }),
  );
  Hooks.on("userConnected", (user, connected) => {
    if (!connected && user.id) relay?.unseat(user.id);
  });
}

function connectAsPlayer() {
  const line = new RelayedLine((envelope) => emit(envelope, present({ gms: true })));
  listen((/** @type {Envelope} */ envelope, sender) => {
    if (!sender.isGM) return;
    if (envelope.kind === "steward") link.reconnect();
    else line.receive?.(envelope);
  });
  Hooks.on("userConnected", (user, connected) => {
    if (user.isGM && !connected && link.status === "online") link.reconnect();
  });
  link.use(line.open);
}
