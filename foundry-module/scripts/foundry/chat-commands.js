// Diebot commands typed into Foundry's chat box.
import { restorePost } from "../ui/composer.js";
import { showTrouble } from "../ui/trouble.js";
import { link } from "./session.js";
import { host, openWindow } from "./window.js";

const TO_THE_GM = /^\/w(?:hisper)?\s+(?:gm|\[gm\])\s+/i;

/** Whether a command has come through the chat box since the page loaded. */
export let caughtOne = false;

export function catchCommands() {
  /** @type {RegExp | undefined} Kept after signing out, so that a command is still given back. */
  let pattern;
  link.on(
    "status",
    () => link.welcome && (pattern = new RegExp(link.welcome.command_pattern, "gi")),
  );
  Hooks.on("chatMessage", (_log, typed, data) => {
    const whole = (game.release.generation >= 14 ? plainText(typed) : typed).trim();
    const text = whole.replace(TO_THE_GM, "");
    if (!pattern || text.startsWith("/") || Reflect.get(data, "whisper")?.length) return;
    if (![...text.matchAll(pattern)].some((found) => found[1] !== undefined)) return;

    caughtOne = true;
    const audience = text === whole && speakingPublicly() ? "table" : "gm";
    const speaker = ChatMessage.getSpeakerActor(data.speaker)?.uuid;
    link
      .request("post", { text, audience, speaker })
      .catch((error) => giveBack(text, error, audience));
    return false;
  });
}

/** A mode that we cannot read counts as private. */
function speakingPublicly() {
  const key = game.release.generation >= 14 ? "messageMode" : "rollMode";
  const mode = game.settings.get("core", /** @type {"rollMode"} */ (key));
  return ["publicroll", "public", "ic"].includes(`${mode}`);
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
  if (host.compact?.get()) await host.compact.set(false);
  restorePost(text, error, audience);
  showTrouble(error);
}
