// What a pack's text would give, before it is saved.
/** @import * as P from "#protocol" */
import { legend, oddsRow } from "../call/odds.js";
import { h } from "../dom.js";
import { signed, t } from "../strings.js";
import { withCode } from "../trouble.js";
import { badge, hint } from "../widgets.js";

/**
 * @param {P.PackSample} sample
 * @param {P.GameForm} [old]
 */
export function packSample({ title, kinds, gone }, old) {
  const replacing = old && t(old.own ? "packs.replaces" : "packs.shadows", { title: old.title });
  const losing = gone.length > 0 && t("packs.loses", { kinds: gone.join(", ") });
  return [
    h("h3", {}, title),
    replacing && h("p.vr-warning", {}, [replacing, losing].filter(Boolean).join(" ")),
    hint(t("packs.sample")),
    ...kinds.map(kindCard),
  ];
}

/** @param {P.KindSample} sample */
function kindCard({
  title,
  label,
  outcomes,
  dice,
  bonuses = [],
  against = [],
  odds,
  remark,
  offered,
}) {
  const added = bonuses.map((line) => `${line.label} ${signed(line.value)}`);
  const [roll, target] = [[dice, ...added].filter(Boolean).join(", "), against.at(-1)];
  const sum = target
    ? t("packs.against", { roll, label: target.label, value: target.value })
    : roll;
  return h(
    "article.vr-card.vr-sample",
    {},
    h(
      "div.vr-heading",
      {},
      h("span.vr-title", {}, h("strong", {}, title), " ", sum),
      offered && badge(t("packs.offered")),
    ),
    remark && h("p.vr-warning", {}, withCode(remark)),
    odds && outcomes.length > 1 && [oddsRow(label, odds, outcomes), legend(outcomes, odds)],
  );
}
