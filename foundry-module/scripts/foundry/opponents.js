// Pointing at an opponent. Never by targeting, because Foundry shows a GM's targets to the players.
import { draftOf, oppose, selectCharacters } from "../ui/call/actions.js";
import { t } from "../ui/strings.js";
import { introduce } from "./actors.js";
import { report } from "./session.js";
import { selectTokens } from "./tokens.js";
import { site, isOpen, openWindow } from "./window.js";

/** @type {Token.Implementation[][]} The last two selections that held anyone, the latest first. */
let selections = [];

export function noteSelection() {
  const now = [...(canvas.tokens?.controlled ?? [])];
  const same = now.length === selections[0]?.length && now.every((t) => selections[0].includes(t));
  if (now.length && !same) selections = [now, ...selections.slice(0, 1)];
}

export async function opposeHovered() {
  const token = canvas.tokens?.hover;
  if (!token) throw new Error(t("foundry.hoverFirst"));
  await makeOpponent(token);
}

/**
 * Opening a token's HUD selects it, so those who were selected before are given back.
 * @param {Token.Implementation} token
 */
export async function makeOpponent(token) {
  if (!token.actor) throw new Error(t("foundry.hoverFirst"));
  const controlled = canvas.tokens?.controlled ?? [];
  const others = [controlled, ...selections]
    .map((tokens) => tokens.filter((one) => one !== token && !one.destroyed))
    .find(({ length }) => length);
  const restoring = controlled.includes(token) || !isOpen();
  const [id] = await introduce([token.actor], [token]);
  await openWindow();
  if (restoring) {
    const drafted = draftOf(site).characters.filter((other) => other !== id);
    const ids = others
      ? await introduce(
          others.map(({ actor }) => actor),
          others,
        )
      : drafted;
    selectTokens(ids);
    selectCharacters(site, ids);
  }
  oppose(site, id);
}

/** Foundry ignores its keys while a text box has the focus, as the search box does on opening. */
export function catchOpponentKey() {
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const box = /** @type {HTMLInputElement} */ (event.target);
    const idle = box.matches?.('.vr-shell [data-name="picker"][aria-expanded="false"]');
    if (!idle || !canvas.tokens?.hover) return;
    const held = ["Shift", "Control", "Alt"].filter((name) => event.getModifierState(name));
    const bound = game.keybindings
      .get("veilroll", "opponent")
      .some(
        ({ key, modifiers = [] }) =>
          key === event.code && `${[...modifiers].sort()}` === `${held.sort()}`,
      );
    if (!bound) return;
    event.preventDefault();
    opposeHovered().catch(report);
  };
  if (game.user.isGM) addEventListener("keydown", onKeyDown, { capture: true });
}
