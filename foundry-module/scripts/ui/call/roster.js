// Who is in the call.
/** @import * as P from "#protocol" */
/** @import { Site } from "../site.js" */
import { pointing, portrait } from "../cards/figures.js";
import { castOf, nameOf, party, twinsHitPoints } from "../cast.js";
import { h } from "../dom.js";
import { cell } from "../state.js";
import { matches, t } from "../strings.js";
import { button, hint, textInput } from "../widgets.js";
import { draftOf, selectCharacters } from "./actions.js";

const MOST_SHOWN = 16;
const filter = cell("roster filter", "");

/** @param {Site} site */
export function roster(site) {
  const table = site.link.mirror;
  const { cast } = table;
  const selected = castOf(table, draftOf(site).characters);
  const typed = filter.get();
  const found = cast.filter(({ id, offstage }) =>
    typed ? matches(nameOf(table, id), typed) : !offstage,
  );
  const ordered = [
    ...found.filter((c) => c.owners.length),
    ...found.filter((c) => !c.owners.length),
  ];
  const shown = new Set([...ordered.slice(0, MOST_SHOWN), ...selected]);
  const more = ordered.length - MOST_SHOWN;
  /** @param {P.GmCharacter} character */
  const toggle = (character) => {
    const others = selected.filter((other) => other !== character);
    const now = others.length < selected.length ? others : [...selected, character];
    selectCharacters(
      site,
      now.map(({ id }) => id),
    );
  };
  const finding = {
    type: "search",
    placeholder: t("call.findCharacter"),
    "aria-label": t("call.findCharacter"),
  };
  return h(
    "section.vr-stack.vr-tight",
    {},
    h(
      "div.vr-bar",
      {},
      h("h2", {}, t("call.who")),
      partyButton(site),
      button(t("call.nobody"), () => selectCharacters(site, []), { look: "quiet" }),
      site.shortcuts?.(),
    ),
    (cast.length > MOST_SHOWN || typed) && textInput(filter, finding),
    h(
      "div.vr-chips",
      { role: "group", "aria-label": t("call.who") },
      [...shown].map((one) => chip(site, one, selected.includes(one), () => toggle(one))),
      more > 0 && hint(t("call.moreCharacters", { more })),
      !cast.length && hint(t("call.noCharacters")),
    ),
  );
}

/** @param {Site} site */
export function partyButton(site) {
  const everyone = () =>
    selectCharacters(
      site,
      party(site.link.mirror).map(({ id }) => id),
    );
  return button(t("call.party"), everyone, { look: "quiet" });
}

/**
 * @param {Site} site
 * @param {P.GmCharacter} character
 * @param {boolean} pressed
 * @param {() => void} onclick
 */
export function chip(site, character, pressed, onclick) {
  const { id, owners } = character;
  const table = site.link.mirror;
  const aside = twinsHitPoints(table, id) ?? (!owners.length && t("call.npc"));
  const properties = {
    type: "button",
    key: id,
    "aria-pressed": `${pressed}`,
    "data-npc": !owners.length,
  };
  return h(
    "button.vr-chip",
    { ...properties, ...pointing(site, id), onclick },
    portrait(character, site, nameOf(table, id)),
    h("span", {}, nameOf(table, id)),
    aside && h("small", {}, ` ${aside}`),
  );
}
