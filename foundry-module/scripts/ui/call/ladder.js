// Who gets how much. It sits beside the buttons, so nothing is more public than it looks.
/** @import { Site } from "../site.js" */
/** @import { Reach } from "./reach.js" */
import { castOf } from "../cast.js";
import { h } from "../dom.js";
import { same } from "../forms/values.js";
import { LEVELS, lowest } from "../levels.js";
import { t } from "../strings.js";
import { bound, button, select, ticked, warning } from "../widgets.js";
import { change, draftOf } from "./actions.js";
import { kindOf, npcsOf } from "./draft.js";
import { choosing, within } from "./reach.js";
import { tellsOfNpcs } from "./request.js";

const MEANING = "vr-meaning";

/** @param {Site} site */
export function ladder(site) {
  const { level, overruled, noOne } = reading(site);
  const rungs = LEVELS.map((disclosure) => {
    const oninput = () => choose(site, { disclosure });
    const radio = h("input", {
      type: "radio",
      name: "vr-level",
      checked: disclosure === level,
      oninput,
    });
    return h("label", { "data-level": disclosure }, radio, h("span", {}, t(`level.${disclosure}`)));
  });
  const properties = {
    role: "radiogroup",
    "aria-label": t("call.disclosure"),
    "aria-describedby": MEANING,
    "data-overruled": overruled,
  };
  const meaning = overruled
    ? t(noOne ? "call.noOneSecret" : "call.npcsSecret")
    : t(`meaning.${level}`);
  return h(
    "div.vr-stack.vr-tight",
    {},
    advice(site),
    h("div.vr-ladder", properties, rungs),
    h("div.vr-bar", {}, h("p.vr-hint", { id: MEANING }, meaning), audienceTicks(site)),
  );
}

/**
 * The ladder, where there is no room for its rungs.
 * @param {Site} site
 */
export function levelChoice(site) {
  const { level, overruled } = reading(site);
  const set = (/** @type {string} */ to) =>
    choose(site, { disclosure: LEVELS.find((l) => l === to) });
  const levels = LEVELS.map((value) => ({ value, label: t(`level.${value}`) }));
  const marks = { class: "vr-level", "data-level": level, "data-overruled": overruled };
  return select(bound(`${level}`, set), levels, { "aria-label": t("call.disclosure"), ...marks });
}

/** @param {Site} site */
export function audienceTicks(site) {
  const { draft, table, level, npcs, npcsOnly, noOne } = reading(site);
  const owners = draft.ladder.shown.audience === "owners";
  const setOwners = (/** @type {boolean} */ on) =>
    choose(site, { audience: on ? "owners" : "table" });
  const setNpcs = (/** @type {boolean} */ on) =>
    change(site, (old) => ({ ...old, npcsToo: on ? npcs : undefined }));
  return (
    level !== "secret" && [
      (owners || !npcsOnly) && ticked(t("call.ownersOnly"), bound(owners, setOwners)),
      npcs &&
        ticked(
          t(noOne ? "call.showNoOne" : "call.showNpcs"),
          bound(tellsOfNpcs(draft, table), setNpcs),
        ),
    ]
  );
}

/** @param {Site} site */
export function advice(site) {
  const { draft, table, level } = reading(site);
  const { live, shown } = draft.ladder;
  if (!same(within(live, shown), live)) {
    const key = live.audience === "owners" ? "call.nextToOwners" : "call.nextToTable";
    return warning(t(key, { level: t(`level.${live.disclosure}`) }));
  }
  const usual = kindOf(draft, table).disclosure;
  if (!usual || lowest(usual, level) === usual) return undefined;
  const named = { level: t(`level.${usual}`) };
  const use = button(t("call.useLevel", named), () => choose(site, { disclosure: usual }), {
    look: "quiet",
  });
  return h("div.vr-bar", {}, warning(t("call.usualLevel", named)), use);
}

/**
 * @param {Site} site
 * @param {Partial<Reach>} choice
 */
function choose(site, choice) {
  change(site, (draft) => ({ ...draft, ladder: choosing(draft.ladder, choice) }));
}

/** @param {Site} site */
function reading(site) {
  const [draft, table] = [draftOf(site), site.link.mirror];
  const [cast, npcs] = [castOf(table, draft.characters), npcsOf(draft, table)];
  const level = draft.ladder.shown.disclosure;
  const npcsOnly = Boolean(npcs) && cast.every(({ owners }) => !owners.length);
  const overruled = npcsOnly && level !== "secret" && !tellsOfNpcs(draft, table);
  return { draft, table, level, npcs, npcsOnly, overruled, noOne: npcsOnly && !cast.length };
}
