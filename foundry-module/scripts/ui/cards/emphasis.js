// Bold and italics, typed as in a forum. Only these two elements are ever made of a user's text.
/** @import { Child, View } from "../dom.js" */
import { h } from "../dom.js";

const ROLL = "\uFFFC";
// The signs must hug their words and stand outside any other, so that 2*3*4 stays a sum.
const MARKED =
  /(?<![\p{L}\p{N}*_])(\*{1,3}|_{1,3})(?![\s*_])(.{0,1000}?[^\s])\1(?![\p{L}\p{N}*_])/su;

/**
 * @param {(string | View)[]} parts Words, and the rolls between them.
 * @returns {Child}
 */
export function emphasised(parts) {
  const rolls = parts.filter((part) => typeof part !== "string");
  const text = parts.map((part) => (typeof part === "string" ? part.replaceAll(ROLL, "") : ROLL));
  return marked(text.join(""), rolls, 3);
}

/**
 * @param {string} text
 * @param {View[]} rolls Taken from the front, as each one's place is reached.
 * @param {number} depth How far emphasis may still nest.
 * @returns {Child}
 */
function marked(text, rolls, depth) {
  return (depth ? text.split(MARKED) : [text]).map((piece, place, pieces) => {
    if (place % 3 === 0)
      return piece.split(ROLL).map((words, after) => [after > 0 && rolls.shift(), words]);
    if (place % 3 === 1) return undefined;
    const [inner, signs] = [marked(piece, rolls, depth - 1), pieces[place - 1].length];
    const slanted = signs === 2 ? inner : h("em", {}, inner);
    return signs > 1 ? h("strong", {}, slanted) : slanted;
  });
}
