// Portraits and dice.
/** @import { Site } from "../site.js" */
import { h } from "../dom.js";

/**
 * The token's picture where that can be shown, and otherwise an emblem that the name alone decides.
 * @param {{name: string, portrait?: string}} named
 * @param {Site} site
 * @param {string} [numbered] The GM's name for it, whose number shows however little room there is.
 * @returns {import("../dom.js").View}
 */
export function portrait({ name, portrait: src }, site, numbered = name) {
  const [{ portraits }, number] = [site, numbered.slice(name.length).trim()];
  if (number)
    return h("span.vr-twin", { "data-number": number }, portrait({ name, portrait: src }, site));
  if (src && portraits) return h("img.vr-portrait", { src, alt: "", loading: "lazy" });
  const { initials, hue } = emblemOf(name);
  const properties = { "data-initials": initials, style: { "--hue": `${hue}` } };
  return h("span.vr-portrait", { "aria-hidden": "true", ...properties });
}

/** @param {string} name */
export function emblemOf(name) {
  const words = name.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’]*/gu) ?? [];
  const ends = words.length > 1 ? [words[0], words.at(-1)] : words;
  const initials = ends.map((word) => word?.match(/^.\p{M}*/u)?.[0].toLocaleUpperCase()).join("");
  const hue = [...name].reduce((sum, sign) => (sum * 31 + (sign.codePointAt(0) ?? 0)) % 359, 0);
  return { initials: initials || "?", hue };
}

/**
 * Properties for an element that stands for a character.
 * @param {Site} site
 * @param {string} id
 */
export function pointing({ point }, id) {
  if (!point) return {};
  const [over, away] = [() => point(id), () => point()];
  return { onpointerenter: over, onpointerleave: away, onfocusin: over, onfocusout: away };
}

/**
 * @param {number} face
 * @param {number | null} [sides] They give it its shape.
 */
export function die(face, sides) {
  return h("span.vr-die", { "data-sides": sides, title: sides && `d${sides}` }, face);
}
