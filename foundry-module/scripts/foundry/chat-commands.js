// Diebot commands typed into Foundry's chat box.
import { COMMAND_PATTERN } from "../link/command-pattern.js";
import { restorePost } from "../ui/composer.js";
import { showTrouble } from "../ui/trouble.js";
import { seen } from "./seen.js";
import { link } from "./session.js";
import { site, openWindow, showPanel } from "./window.js";

/** An editor that prettifies text would change both of its signs. */
export const SIGNS_TO_TRY = "[d6*2--1*3]";
const WHISPER = /^\/w(?:hisper)?\s+(?:\[([^\]]+)\]|(\S+))\s*/i;

export function catchCommands() {
  // The module's own stands in until the bridge has answered, so that a command is given back.
  let pattern = new RegExp(COMMAND_PATTERN, "gi");
  link.on(
    "status",
    () => link.welcome && (pattern = new RegExp(link.welcome.command_pattern, "gi")),
  );
  Hooks.on("chatMessage", (_log, typed, data) => {
    const whole = (game.release.generation >= 14 ? plainText(typed) : typed).trim();
    const [opening = "", list, name] = whole.match(WHISPER) ?? [];
    const text = whole.slice(opening.length);
    /** @type {(string | User.Stored)[]} */
    const chosen = Reflect.get(data, "whisper") ?? [];
    const named = (list?.split(",") ?? (name ? [name] : [])).map(isGmsName);
    const gms = [
      ...named,
      ...chosen.map((user) => (typeof user === "string" ? game.users.get(user) : user)?.isGM),
    ];
    if (text.startsWith("/") || !gms.every(Boolean)) return;
    if (![...text.matchAll(pattern)].some((found) => found[1] !== undefined)) return;

    seen.add("command");
    if (text.includes(SIGNS_TO_TRY)) seen.add("signs");
    const audience = !gms.length && speakingPublicly() ? "table" : "gm";
    const speaker = ChatMessage.getSpeakerActor(data.speaker)?.uuid;
    link
      .request("post", { text, audience, speaker })
      .then(() => (audience === "gm" && game.user.isGM ? showPanel() : undefined))
      .catch((error) => giveBack(text, error, audience));
    return false;
  });
}

/** @param {string} typed */
function isGmsName(typed) {
  const name = typed.trim().toLowerCase();
  const users = game.users.filter((user) => user.name.toLowerCase() === name);
  return ["gm", "dm"].includes(name) || (users.length > 0 && users.every((user) => user.isGM));
}

/** As Foundry has it, or nothing if it has none under the name that we know. */
export function rollMode() {
  const key = game.release.generation >= 14 ? "messageMode" : "rollMode";
  return game.settings.get("core", /** @type {"rollMode"} */ (key));
}

/** A mode that we cannot read counts as private. */
function speakingPublicly() {
  return ["publicroll", "public", "ic"].includes(`${rollMode()}`);
}

/**
 * Not within or across a roll's brackets, where the sign would multiply.
 * @param {Element} part
 * @param {string} sign
 */
function markAround(part, sign) {
  const before = new Range();
  before.setStart(part.ownerDocument.body, 0);
  before.setEndBefore(part);
  const [, lead, words, trail] = part.textContent.match(/^(\s*)(.*?)(\s*)$/s) ?? [];
  const inRoll = [`${before}`, `${before}${words}`].some((text) => /\[[^\]]*$/.test(text));
  if (words && !inRoll) part.textContent = `${lead}${sign}${words}${sign}${trail}`;
}

/** @param {string} html */
function plainText(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const [tags, sign] of Object.entries({ "em, i": "*", "strong, b": "**" })) {
    for (const part of body.querySelectorAll(tags)) markAround(part, sign);
  }
  for (const lineEnd of body.querySelectorAll("br, p, li")) lineEnd.after("\n");
  return body.textContent;
}

/**
 * Into our own box, since v14's chat editor has no public way to set its text.
 * @param {string} text
 * @param {unknown} error
 * @param {"table" | "gm"} audience
 */
async function giveBack(text, error, audience) {
  await openWindow();
  if (site.compact?.get()) await site.compact.set(false);
  restorePost(text, error, audience);
  showTrouble(error);
}
