// One character's part of a call. It draws whatever the view holds: the bridge has settled that.
/** @import * as P from "#protocol" */
/** @import { AnyCheck } from "../../link/mirror.js" */
/** @import { Child } from "../dom.js" */
/** @import { Stage } from "../site.js" */
import { h } from "../dom.js";
import { signed, t } from "../strings.js";
import { badge, fold, unfolded, veil } from "../widgets.js";
import { die, pointing, portrait } from "./figures.js";
import { outcomeOf, toneOf } from "./tally.js";

const MOST_DICE_IN_LINE = 2;

/**
 * @typedef {object} Extras
 * @property {string} [name] In place of the view's.
 * @property {Child} [beside] The name.
 * @property {boolean} [brief] The narration is folded too.
 * @property {Child} [below]
 * @property {() => Child} [folded]
 */

/**
 * @param {AnyCheck} check
 * @param {Stage} stage
 * @param {Extras} [extras]
 */
export function checkRow(check, stage, { name = check.name, beside, brief, below, folded } = {}) {
  const { id, status } = check;
  const working = "working" in check ? (check.working ?? []) : [];
  const dice = diceOf(check);
  const inLine = ownDice(check) <= MOST_DICE_IN_LINE ? dice.slice(0, ownDice(check)) : [];
  const allDice = dice.length > inLine.length && h("p.vr-numbers", {}, dice);
  const words = narration(check);
  const line = [
    check.name
      ? portrait(check, stage, name)
      : h("span.vr-portrait", { "data-initials": "✦", style: { "--hue": "290" } }),
    name || !words
      ? h("span.vr-name", { title: name }, h("strong", {}, name), beside)
      : h("div.vr-said", {}, words),
    h("span.vr-figures", {}, marks(check), inLine, total(check, inLine.length), outcome(check)),
  ];
  const details = () => [brief && words, allDice, working.length > 0 && sums(working), folded?.()];
  const foldable = working.length > 0 || folded;
  const pointer = check.view === "gm" && pointing(stage, check.character_id);
  return h(
    "div.vr-check",
    { key: id, "data-status": status, "data-tone": toneOf(check), ...pointer },
    foldable
      ? fold(unfolded(`${stage.place} ${id}`), line, details, "vr-result")
      : h("div.vr-result", {}, h("div", {}, line), allDice),
    name && !brief && words,
    scoreRow(check),
    below,
  );
}

/** @param {AnyCheck} check */
function narration(check) {
  if (check.view !== "blind") return check.narration && h("p.vr-narration", {}, check.narration);
  return check.status === "rolled" && h("p.vr-hint", {}, t("card.blind"));
}

/** @param {AnyCheck} check */
function marks(check) {
  const prime = check.view === "total" && typeof check.prime === "boolean";
  return [
    check.status !== "rolled" && badge(t(`status.${check.status}`)),
    "by_hand" in check && badge(t("card.byHand")),
    "from_post" in check && badge(t("card.fromPost")),
    "decided" in check && badge(t("card.decided")),
    prime && badge(t(check.prime ? "card.prime" : "card.notPrime")),
  ];
}

/** @param {AnyCheck} check */
function outcome(check) {
  const words = outcomeOf(check);
  return words && h("span.vr-outcome", {}, words);
}

/**
 * Damage follows the check's one die, in dice whose sides the view does not give.
 * @param {AnyCheck} check
 */
function diceOf(check) {
  if (!("dice" in check) || check.row) return [];
  const { dice = [], sides } = check;
  return dice.map((face, place) =>
    die(face, place && "damage" in check && !("then" in check) ? undefined : sides),
  );
}

/** @param {AnyCheck} check */
function ownDice(check) {
  if (check.view === "gm") return check.own_dice ?? 0;
  return "damage" in check ? 1 : "dice" in check ? (check.dice?.length ?? 0) : 0;
}

/**
 * @param {AnyCheck} check
 * @param {number} shown How many dice stand before it.
 */
function total(check, shown) {
  if (!("total" in check) || check.row || typeof check.total !== "number") return undefined;
  const target = "target" in check ? check.target : undefined;
  return [
    h(
      "strong.vr-total",
      { "data-plain": shown === 1 && check.dice?.[0] === check.total },
      h("span.vr-unseen", {}, ` ${t("card.total")} `),
      check.total,
    ),
    typeof target === "number" && h("small.vr-target", {}, ` ${t("card.against", { target })} `),
  ];
}

/** @param {AnyCheck} check */
function scoreRow(check) {
  if (!("row" in check) || !check.row) return undefined;
  const { row, start } = check;
  const picked = (/** @type {number} */ place) =>
    (place - (start ?? NaN) + row.length) % row.length < 6;
  const scores = row.map(({ score }, place) =>
    h("span.vr-die", { "data-picked": picked(place) }, score),
  );
  return h("p.vr-numbers.vr-score-row", {}, scores);
}

/**
 * One column for each sum, so that the total stands beside the target.
 * @param {P.Line[]} lines
 */
function sums(lines) {
  /** @type {Child[][]} */
  const columns = [[]];
  for (const [place, { label, value, style = "add", secret }] of lines.entries()) {
    const shown = style === "add" || value < 0 ? signed(value) : value;
    const name = h("dt", {}, label, secret && veil());
    columns.at(-1)?.push(h("div", { "data-style": style }, name, h("dd", {}, shown)));
    if (style === "sum" && place < lines.length - 1) columns.push([]);
  }
  return h(
    "div.vr-working",
    {},
    columns.map((column) => h("dl", {}, column)),
  );
}
