// Who attacks whom, and with what.
/** @import { Form } from "../forms/fields.js" */
/** @import { Site } from "../site.js" */
import { pointing, portrait } from "../cards/figures.js";
import { asChoices, castOf, isDown, nameOf, weaponChoices } from "../cast.js";
import { h } from "../dom.js";
import { at } from "../forms/values.js";
import { t } from "../strings.js";
import { bound, hint, select } from "../widgets.js";
import { chip } from "./roster.js";

const MOST_OFFERED = 8;
export const FOR_EACH = ["weapons", "targets"];

/**
 * The other side, a press away.
 * @param {Site} site
 * @param {Form} form
 */
export function likelyOpponents(site, { table, typed, change, characters = [] }) {
  const [attackers, chosen] = [castOf(table, characters), at(typed, "opponent")];
  const played = attackers.some(({ owners }) => owners.length);
  const others = table.cast.filter(
    (one) => !attackers.includes(one) && !one.offstage && Boolean(one.owners.length) !== played,
  );
  const standing = others.filter((one) => one.id === chosen || !isDown(one));
  const near = standing.filter(({ id }) => site.inSight?.(id));
  const offered = [...new Set([...near, ...standing])].slice(0, MOST_OFFERED);
  const chips = [...new Set([...offered, ...castOf(table, [`${chosen}`])])].map((one) =>
    chip(site, one, one.id === chosen, () => change("opponent", one.id === chosen ? "" : one.id)),
  );
  const group = { role: "group", "aria-label": t("fight.against") };
  return (
    attackers.length > 0 &&
    chips.length > 0 &&
    h("div.vr-chips.vr-opponents", group, hint(t("fight.against")), chips)
  );
}

/**
 * A row for each of several attackers. One alone keeps theirs for as long as it holds anything.
 * @param {Site} site
 * @param {Form} form
 */
export function lineUp(site, { table, typed, change, characters = [] }) {
  const attackers = castOf(table, characters);
  const own = (/** @type {string} */ term, /** @type {string} */ id) =>
    bound(`${at(at(typed, term), id) ?? ""}`, (now) =>
      change(term, { ...Object(at(typed, term)), [id]: now }),
    );
  const set = attackers.some(({ id }) => FOR_EACH.some((term) => own(term, id).get()));
  if (attackers.length < 2 && !set) return undefined;
  const [common, all] = [at(typed, "opponent"), asChoices(table)];
  const rows = attackers.map((attacker) => {
    const [{ id }, name] = [attacker, nameOf(table, attacker.id)];
    const [weapon, target] = FOR_EACH.map((term) => own(term, id));
    const others = all.filter(({ value }) => value !== id);
    const gone = target.get() && !table.character.has(target.get());
    return h(
      "div",
      { key: id, ...pointing(site, id) },
      h("span", {}, portrait(attacker, site, name), h("span", {}, name)),
      select(weapon, weaponChoices(table, [id], weapon.get()), {
        blank: `${at(typed, "weapon") || t("fight.firstWeapon")}`,
        "aria-label": t("fight.weaponOf", { name }),
      }),
      select(target, gone ? [...others, { value: target.get(), label: t("form.gone") }] : others, {
        blank: common ? nameOf(table, `${common}`) : "—",
        "aria-label": t("fight.opponentOf", { name }),
      }),
    );
  });
  return h("div.vr-line-up", {}, rows);
}
