// A call as the GM sees it, with what can be done to all of it at once.
/** @import * as P from "#protocol" */
/** @import { Link } from "../../link/link.js" */
/** @import { AnyCheck } from "../../link/mirror.js" */
/** @import { Site, Stage } from "../site.js" */
import { castOf } from "../cast.js";
import { h } from "../dom.js";
import { inWords } from "../messages.js";
import { cell } from "../state.js";
import { t } from "../strings.js";
import { badge, button, cautiousButton, hint, ticked, unfolded } from "../widgets.js";
import { apply, offers, voidCheck } from "./applying.js";
import { againButton } from "./blows.js";
import { callCard } from "./card.js";
import { gmRow, highest, intoForm, levelBadge, ownRemarks, reveals, widest } from "./gm-row.js";
import { hearers } from "./hearers.js";
import { sides, tallyOf, verdictOf } from "./tally.js";
import { tell } from "./wording.js";

/**
 * @param {AnyCheck[]} views
 * @param {Stage} stage
 * @param {boolean} [whole] False for rows that a search found, of which no total would be true.
 */
export function gmCard(views, stage, whole = true) {
  const checks = views.filter((view) => view.view === "gm").map((view) => toned(view, stage.link));
  const [first] = checks;
  const group = whole && checks.length > 1;
  const { open, told, secretToo } = revealing(checks, stage);
  const known = checks.filter(({ disclosure }) => disclosure !== "secret");
  const badges = [
    levelBadge(highest(checks)),
    known.length > 0 && widest(known) === "owners" && badge(t("card.private")),
  ];
  const telling = (/** @type {P.Check} */ check) =>
    group && (isHeld(check) || (open.get() && told.includes(check)));
  const shared = first.remarks?.filter((remark) => !ownRemarks(first, checks).includes(remark));
  const about = checks.every((check) => check.about === first.about) && first.about;
  return callCard(
    checks,
    [about && h("span.vr-about", {}, ` ${about}`), badges],
    group && tally(checks),
    checks.map((check) => gmRow(check, checks, stage, telling(check))),
    shared?.map((remark) => hint(inWords(remark))),
    first.note && hint(t("card.note", { note: first.note })),
    group && h("div.vr-row.vr-for-all", {}, forAll(checks, stage)),
    group &&
      open.get() &&
      h(
        "div.vr-stack",
        {},
        secretToo,
        told.length > 0 && reveals(told, stage.link, first.group_id),
      ),
  );
}

/**
 * The view leaves out a tone that the catalogue gives.
 * @param {P.Check} check
 * @param {Link} link
 */
function toned(check, { mirror }) {
  const listed = mirror
    .kind(check.terms.kind)
    ?.outcomes.find(({ value }) => value === check.outcome);
  return { ...check, tone: check.tone ?? listed?.tone };
}

/** @param {P.Check} check */
function isHeld({ status, disclosure }) {
  return status === "rolled" && disclosure === "blind";
}

/** @param {P.Check[]} checks */
function tally(checks) {
  const verdict = verdictOf(checks);
  const said = verdict && h("strong", { "data-verdict": verdict }, t(`verdict.${verdict}`));
  return h("p.vr-tally", {}, said, said && " · ", tallyOf(checks));
}

/**
 * Whom a reveal for all would tell of. Beside checks that players know of, secret ones stay so
 * unless the GM ticks them in.
 * @param {P.Check[]} checks
 * @param {Stage} stage
 */
function revealing(checks, { place }) {
  const [{ group_id: id }] = checks;
  const rolled = checks.filter(
    ({ status, disclosure }) => status === "rolled" && disclosure !== "open",
  );
  const secret = rolled.filter(({ disclosure }) => disclosure === "secret");
  const mixed = secret.length > 0 && checks.some(({ disclosure }) => disclosure !== "secret");
  const too = cell(`secret rows of ${id}`, false);
  return {
    open: unfolded(`${place} ${id} reveal`),
    possible: rolled.length > 0,
    told: mixed && !too.get() ? rolled.filter((check) => !secret.includes(check)) : rolled,
    secretToo: mixed && ticked(t("card.secretToo"), too),
  };
}

/**
 * @param {P.Check[]} checks
 * @param {Stage} stage
 */
function forAll(checks, stage) {
  const { link } = stage;
  /** @type {typeof button} */
  const quiet = (label, work, more) => button(label, work, { look: "quiet", ...more });
  const waiting = checks.filter(({ status }) => status === "waiting");
  const chained = checks.filter(({ status, then }) => status === "rolled" && then);
  const held = checks.filter(isHeld);
  const who = hearers(
    link.mirror,
    widest(held),
    held.map((check) => check.character_id),
  );
  const { open, possible } = revealing(checks, stage);
  const selecting = Object.entries(sides(checks))
    .reverse()
    .map(([side, some]) => {
      const characters = castOf(
        link.mirror,
        some.map((check) => check.character_id),
      ).map(({ id }) => id);
      const select = async () => {
        await intoForm(stage, { characters });
        stage.select?.(characters);
      };
      const name = t(`select.${side}`);
      return (
        characters.length > 0 && quiet(t(`selectBriefly.${side}`), select, { "aria-label": name })
      );
    });
  return [
    urgent(checks, stage),
    waiting.length > 0 && quiet(t("feed.cancelRest"), () => forWaiting(link, waiting, "cancel")),
    held.length > 0 && [
      button(t("feed.releaseAll"), () => tell(link, held, () => ({ disclosure: "narrative" })), {
        look: "primary",
      }),
      hint(t("hear.to", { who })),
    ],
    selecting.some(Boolean) && h("span", {}, t("card.selectThose"), selecting),
    chained.length > 1 &&
      cautiousButton(t("card.voidAll"), checks[0].group_id, () =>
        Promise.all(chained.map(({ id }) => voidCheck(link, id))),
      ),
    possible &&
      quiet(t("card.revealAll"), () => open.step((was) => !was), {
        "aria-expanded": `${open.get()}`,
      }),
  ];
}

/**
 * What a call is waiting for the GM to do.
 * @param {P.Check[]} checks
 * @param {Site} site
 */
export function urgent(checks, site) {
  const { link } = site;
  const waiting = checks.filter(({ status }) => status === "waiting");
  const owed = checks.filter((c) => c.status === "rolled" && c.adjustment && !c.reversal);
  const applyAll = () => Promise.all(owed.map(({ id }) => apply(link, id)));
  return [
    waiting.length > 0 && button(t("feed.rollRest"), () => forWaiting(link, waiting, "roll")),
    owed.length > 0 && button(t("card.applyAll"), applyAll, { look: "primary" }),
    offers(checks, site),
    checks.length > 0 && againButton(checks, site),
  ];
}

/**
 * A player who gets there first has done what the GM wanted, so that is no error.
 * @param {Link} link
 * @param {P.Check[]} waiting
 * @param {"roll" | "cancel"} type
 */
function forWaiting(link, waiting, type) {
  const attempts = waiting.map(({ id }) =>
    link.request(type, { check: id }).catch((error) => {
      if (link.mirror.waiting.has(id)) throw error;
    }),
  );
  return Promise.all(attempts);
}
