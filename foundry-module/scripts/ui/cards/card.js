// A call is one card.
/** @import { AnyCheck } from "../../link/mirror.js" */
/** @import { Child } from "../dom.js" */
/** @import { Stage } from "../site.js" */
import { h } from "../dom.js";
import { t } from "../strings.js";
import { badge } from "../widgets.js";
import { checkRow } from "./row.js";
import { tallyOf } from "./tally.js";

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const CALENDAR = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * As a player sees it.
 * @param {AnyCheck[]} checks
 * @param {Stage} stage
 * @param {(check: AnyCheck) => Child} [below]
 */
export function publicCard(checks, stage, below) {
  const rows = checks.map((check) =>
    checkRow(check, stage, {
      beside: ownLabel(check, checks),
      below: below?.(check),
      brief: repeats(check, checks),
    }),
  );
  const secluded = checks.every((check) => "private" in check) && badge(t("card.private"));
  const tally = checks.length > 1 && tallyOf(checks);
  return callCard(checks, secluded, tally && h("p.vr-tally", {}, tally), rows);
}

/**
 * Whether its outcome is shown, and an earlier row with that outcome has the same words.
 * @param {AnyCheck} check
 * @param {AnyCheck[]} checks
 */
function repeats(check, checks) {
  const gist = (/** @type {AnyCheck} */ one) =>
    one.view === "open" &&
    one.working &&
    `${one.outcome} ${one.narration.replaceAll(one.name, "")}`;
  const mine = gist(check);
  return Boolean(mine) && checks.find((other) => gist(other) === mine) !== check;
}

/**
 * @param {AnyCheck[]} checks
 * @param {Child} badges
 * @param {Child[]} parts
 */
export function callCard(checks, badges, ...parts) {
  const [{ group_id: key, label, at }] = checks;
  const statuses = new Set(checks.map(({ status }) => status));
  const status = statuses.has("waiting") ? "waiting" : statuses.has("rolled") ? "rolled" : "void";
  const title = ownLabel(checks[0], checks) ? t("card.several") : label;
  return h(
    "article.vr-card",
    { key, "data-status": status },
    heading(false, title, "", at, badges),
    parts,
  );
}

/**
 * A label with the character's name in it differs from row to row.
 * @param {AnyCheck} check
 * @param {AnyCheck[]} checks
 */
export function ownLabel({ label }, checks) {
  return checks.some((other) => other.label !== label) && h("small", {}, ` ${label}`);
}

/**
 * @param {Child} face
 * @param {string} title
 * @param {string} more
 * @param {number} at
 * @param {Child} [badges]
 */
export function heading(face, title, more, at, badges) {
  const when = new Date(at);
  const format = when.toDateString() === new Date().toDateString() ? CLOCK : CALENDAR;
  return h(
    "div.vr-heading",
    {},
    face,
    h("span.vr-title", {}, h("strong", {}, title), more && ` ${more}`),
    badges,
    h("time", { datetime: when.toISOString() }, format.format(when)),
  );
}
