// The assumptions that need a player's browser to test them.
import { randomId } from "../link/channel.js";
import { emit, listen, present } from "./session.js";

const WAIT_MS = 2000;

/** @typedef {{kind: "probe" | "probed", probe: string, sender?: string, holds?: boolean}} Probe */

/** @type {Map<string, Map<string, boolean>>} By probe, who answered, and whether they hold a pairing. */
const answered = new Map();

export function answerProbes() {
  listen(async (/** @type {Probe} */ { kind, probe, holds = false }, sender) => {
    if (kind === "probed") answered.get(probe)?.set(sender.id, holds);
    if (kind !== "probe" || !sender.isGM || game.user.isGM) return;
    // At the GM's own request, try the three writes that Foundry should refuse a player.
    await Promise.allSettled([
      sender.setFlag("veilroll", "probe", probe),
      ChatMessage.create({ author: sender.id, content: probe, whisper: [sender.id] }),
      game.settings.set("veilroll", "probe", probe),
    ]);
    const stored = JSON.stringify(game.settings.storage.get("world"));
    // It names the GM as its sender, which Foundry's own stamp must overrule.
    const reply = {
      kind: "probed",
      probe,
      sender: sender.id,
      holds: stored.includes("veilroll.pairings"),
    };
    emit(reply, [sender.id]);
  });
}

/** @returns {Promise<Record<string, boolean | undefined>>} `undefined` where too few players are on. */
export async function probePlayers() {
  const players = present({ gms: false });
  /** @type {Map<string, boolean>} */
  const heard = new Map();
  const probe = randomId();
  answered.set(probe, heard);
  if (emit({ kind: "probe", probe }, players.slice(0, 1))) {
    await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
  }
  answered.delete(probe);
  const posted = game.messages.filter((message) => message.content === probe);
  const flagged = game.user.getFlag("veilroll", "probe") === probe;
  const set = game.settings.get("veilroll", "probe") === probe;
  const forged = flagged || set || posted.some((message) => message.author?.isGM);
  await Promise.all([
    ...posted.map((message) => message.delete()),
    flagged && game.user.unsetFlag("veilroll", "probe"),
  ]);
  if (!heard.size) return { stamp: players.length ? false : undefined };
  return {
    recipients: players.length < 2 ? undefined : heard.size === 1,
    stamp: heard.has(players[0]) && !heard.has(game.user.id),
    forgery: !forged,
    pairing: ![...heard.values()].includes(true),
  };
}
