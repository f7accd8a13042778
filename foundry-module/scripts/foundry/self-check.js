// Lets a GM confirm, in their own Foundry, what the module assumes of it.
import { randomId } from "../link/channel.js";
import { h } from "../ui/dom.js";
import { cell } from "../ui/state.js";
import { t } from "../ui/strings.js";
import { button, hint, section, valueList } from "../ui/widgets.js";
import { caughtOne } from "./chat-commands.js";
import { animate, prebuiltRoll } from "./dice-so-nice.js";
import { emit, listen, present } from "./session.js";

const WAIT_MS = 2000;

/** @typedef {{kind: "probe" | "probed", probe: string}} Probe */

/** @type {Map<string, Set<string>>} Who has answered each probe. */
const answered = new Map();
const found = cell("self-check", /** @type {Record<string, string> | "underway"} */ ({}));

export function answerProbes() {
  listen(async (/** @type {Probe} */ { kind, probe }, sender) => {
    if (kind === "probed") answered.get(probe)?.add(sender.id);
    if (kind !== "probe" || !sender.isGM || game.user.isGM) return;
    // At the GM's own request, try the two writes that Foundry should refuse a player.
    await Promise.allSettled([
      sender.setFlag("veilroll", "probe", probe),
      ChatMessage.create({ author: sender.id, content: probe, whisper: [sender.id] }),
    ]);
    emit({ kind: "probed", probe }, [sender.id]);
  });
}

/** @param {boolean} good */
function verdict(good) {
  return t(good ? "selfCheck.passed" : "selfCheck.failed");
}

async function probePlayers() {
  const players = present({ gms: false });
  const [probe, heard] = [randomId(), new Set()];
  answered.set(probe, heard);
  if (emit({ kind: "probe", probe }, players.slice(0, 1))) {
    await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
  }
  answered.delete(probe);
  const posted = game.messages.filter((message) => message.content === probe);
  const flagged = game.user.getFlag("veilroll", "probe") === probe;
  const forged = flagged || posted.some((message) => message.author?.isGM);
  await Promise.all([
    ...posted.map((message) => message.delete()),
    flagged && game.user.unsetFlag("veilroll", "probe"),
  ]);
  const silent = !heard.has(players[0]) && t("selfCheck.needsPlayers");
  return {
    recipients:
      silent || (players.length < 2 ? t("selfCheck.needsPlayers") : verdict(heard.size === 1)),
    forgery: silent || verdict(!forged),
  };
}

function checkRoll() {
  const roll = prebuiltRoll(20, [17, 4]);
  animate(roll);
  return roll.total === 21 && roll.dice[0].results.map(({ result }) => result).join() === "17,4";
}

async function run() {
  found.set("underway");
  found.set({
    ...(await probePlayers()),
    roll: verdict(checkRoll()),
    chat: caughtOne ? verdict(true) : t("selfCheck.needsCommand"),
    manifest: t("selfCheck.byHand"),
  });
}

export function selfCheck() {
  const findings = found.get();
  const results =
    findings === "underway"
      ? hint(t("pair.testing"))
      : valueList(
          Object.entries(findings).map(([key, value]) => ({ label: t(`selfCheck.${key}`), value })),
        );
  return section(
    t("selfCheck.title"),
    hint(t("selfCheck.help")),
    h("div", {}, button(t("selfCheck.run"), run)),
    h("div.vr-findings", { role: "status" }, results),
  );
}
