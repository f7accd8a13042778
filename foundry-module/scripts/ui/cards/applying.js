// Taking results to sheets, and back.
/** @import * as P from "#protocol" */
/** @import { Link } from "../../link/link.js" */
/** @import { Site } from "../site.js" */
import { selected } from "../call/actions.js";
import { nameOf } from "../cast.js";
import { signed, t } from "../strings.js";
import { button } from "../widgets.js";

/**
 * @param {P.Check} check
 * @param {Link} link
 */
export function applyButton({ id, adjustment, reversal }, link) {
  if (!adjustment) return undefined;
  const { character_id: character, hit_points: hitPoints, con } = adjustment;
  const what = hitPoints
    ? t("card.hitPoints", { change: signed(hitPoints) })
    : con
      ? t("card.constitution", { change: signed(con) })
      : t("card.scores");
  const undo = Boolean(reversal);
  const label = t(undo ? "card.undo" : "card.apply", {
    what,
    name: nameOf(link.mirror, character),
  });
  return button(label, () => apply(link, id, undo), { look: undo ? "quiet" : "primary" });
}

/**
 * A button for each prepared check that those checks offer.
 * @param {P.Check[]} checks
 * @param {Site} site
 */
export function offers(checks, site) {
  const { link } = site;
  const offering = checks.filter(({ status, followed }) => status === "rolled" && followed?.offer);
  return [...new Set(offering.map(({ followed }) => followed?.offer))].map((id) => {
    const plan = link.mirror.prepared.get(id ?? "");
    const causes = offering.filter(({ followed }) => followed?.offer === id);
    const own = causes.flatMap((check) => check.character_id || []);
    const characters =
      own.length || link.mirror.kind(plan?.terms.kind ?? "")?.for_no_one ? own : selected(site);
    const fire = () =>
      link.request("fire", {
        prepared_id: id ?? "",
        characters,
        after: causes.map((check) => check.id),
      });
    return plan && button(t("card.offer", { name: plan.name }), fire, { look: "primary" });
  });
}

/**
 * @param {Link} link
 * @param {string} check
 */
export async function apply(link, check, undo = false) {
  const { adjustment: left } = await link.request("apply", { check, undo });
  if (!left) return;
  // Only the program that synced those numbers can change them.
  await link.request("apply", { check, undo: !undo });
  throw new Error(t("error.actorElsewhere"));
}

/**
 * @param {Link} link
 * @param {string} check
 */
export async function voidCheck(link, check) {
  const { adjustment: left } = await link.request("void", { check });
  if (left) throw new Error(t("error.actorElsewhere"));
}
