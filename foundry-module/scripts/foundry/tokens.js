// Which token a character is. Neither hovering nor selecting leaves this browser.

/** @type {Token.Implementation[]} */
let highlighted = [];

/** @param {string} [id] */
function tokensOf(id) {
  return (canvas.tokens?.placeables ?? []).filter(({ actor }) => id && actor?.uuid === id);
}

/**
 * Only on the scene that players are shown, and under the name that the bridge would use.
 * @param {string} id
 * @param {string} [name]
 */
export function isInSight(id, name) {
  return tokensOf(id).some(
    ({ document: token }) =>
      token.parent?.active &&
      token.name.trim() === name &&
      !token.hidden &&
      !token.actor?.statuses.has(CONFIG.specialStatusEffects.INVISIBLE),
  );
}

/** @param {string} [id] */
export function highlight(id) {
  const [old, now] = [highlighted, (highlighted = tokensOf(id))];
  for (const token of [...old, ...now].filter(({ destroyed }) => !destroyed)) {
    token.hover = now.includes(token);
    token.renderFlags.set({ refreshState: true });
  }
}

/**
 * The panel follows the selection, so selecting only some of them would drop the rest from it.
 * @param {string[]} ids
 */
export function selectTokens(ids) {
  const tokens = ids.flatMap((id) => tokensOf(id).slice(0, 1));
  if (tokens.length < ids.length) return;
  for (const [place, token] of tokens.entries()) token.control({ releaseOthers: !place });
}
