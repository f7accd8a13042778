// What an attack or a wound did, and going on with the fight.
/** @import * as P from "#protocol" */
/** @import { Site } from "../site.js" */
import { compose } from "../call/actions.js";
import { isAttack } from "../call/terms.js";
import { nameOf } from "../cast.js";
import { h } from "../dom.js";
import { signed, t } from "../strings.js";
import { badge, button } from "../widgets.js";
import { pointing } from "./figures.js";

/**
 * Such as "Longsword → Ogre · 8 damage · 12 hit points left".
 * @param {P.Check} check
 * @param {Site} site
 */
export function blow(check, site) {
  const table = site.link.mirror;
  const { opponent, weapon, damage, hit_points_left: left, fallen, adjustment } = check;
  const aimed = isAttack(table.kind(check.terms.kind));
  const target = aimed && opponent && nameOf(table, opponent.character_id, opponent.name);
  const parts = [
    [weapon, target && `→ ${target}`].filter(Boolean).join(" "),
    aimed && Boolean(damage) && t("card.damage", { damage: damage ?? 0 }),
    typeof left === "number" && t("fight.left", { left: left < 0 ? signed(left) : left }),
  ].filter(Boolean);
  const offer = async () => {
    await site.open?.();
    compose(site, { terms: fallen ?? undefined, characters: [adjustment?.character_id ?? ""] });
  };
  const next = fallen && table.kind(fallen.kind);
  return (
    parts.length > 0 &&
    h(
      "p.vr-hint.vr-blow",
      opponent ? pointing(site, opponent.character_id) : {},
      h("span", {}, parts.join(" · ")),
      (left ?? 1) <= 0 && badge(t("fight.down"), { "data-down": true }),
      next && button(`${next.title}…`, offer, { look: "quiet" }),
    )
  );
}

/**
 * @param {P.Check[]} checks One call's.
 * @param {Site} site
 */
export function againButton(checks, { link, inSight }) {
  const [{ id: check, terms, from_post: posted }] = checks;
  const opponents = new Set(checks.flatMap(({ opponent }) => opponent?.character_id ?? []));
  const again = () =>
    link.request("repeat", { check, in_sight: [...opponents].filter((id) => inSight?.(id)) });
  const settled = checks.every(({ status }) => status !== "waiting");
  return (
    settled && !posted && isAttack(link.mirror.kind(terms.kind)) && button(t("fight.again"), again)
  );
}
