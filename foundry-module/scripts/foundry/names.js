// Players know a character by its token's name and picture. The actor's may be the truth behind a
// disguise.
import { t } from "../ui/strings.js";

const LONGEST_ADDRESS = 1000;
const STILL_PICTURE = /^[^*]+\.(avif|bmp|gif|jpe?g|png|svg|webp)(\?[^*]*)?$/i;

/**
 * @param {Actor.Implementation} actor
 * @param {string} [known] What the bridge calls it now, which holds while a token in play has it.
 * @param {TokenDocument.Implementation[]} [picked] Tokens that the GM has just pointed at.
 */
export function shownAs(actor, known, picked = []) {
  const pointedAt = picked.filter((token) => token.actor === actor);
  const tokens = actor.token ? [actor.token] : pointedAt.length ? pointedAt : inPlay(actor);
  const token = tokens.find(({ name }) => name === known) ?? tokens.at(0);
  const name = token ? token.name : actor.prototypeToken.name || actor.name;
  // A prototype's picture starts as the actor's own, which players may never have seen.
  const pictured = token ?? (actor.hasPlayerOwner ? actor.prototypeToken : undefined);
  const src =
    (pictured?.ring.enabled && pictured.ring.subject.texture) || pictured?.texture.src || "";
  return {
    name: name.trim().slice(0, 200) || t("foundry.unnamed"),
    portrait: src.length <= LONGEST_ADDRESS && STILL_PICTURE.test(src) ? src : "",
  };
}

/**
 * A linked actor's tokens that players are likeliest to be looking at, the active scene's first.
 * @param {Actor.Implementation} actor
 */
function inPlay(actor) {
  // The list can hold a drag's preview, or a token just deleted.
  const placed = actor
    .getDependentTokens({ linked: true })
    .filter((token) => token.parent?.tokens.get(token.id ?? "") === token);
  const near = [
    ...placed.filter(({ parent }) => parent?.active),
    ...placed.filter(({ parent }) => parent?.isView),
  ];
  const visible = (/** @type {typeof placed} */ tokens) => tokens.filter(({ hidden }) => !hidden);
  return [visible(near), near, visible(placed)].find(({ length }) => length) ?? placed;
}
