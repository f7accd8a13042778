// The draft's cell, and what the GM can do with it.
/** @import * as P from "#protocol" */
/** @import { Mirror } from "../../link/mirror.js" */
/** @import { Site } from "../site.js" */
/** @import { Draft, Start } from "./draft.js" */
import { Refusal } from "../../link/link.js";
import { recentCalls } from "../cards/feed.js";
import { castOf, isDown } from "../cast.js";
import { mistake } from "../forms/values.js";
import { focusOn, withElement } from "../screen.js";
import { emptyCell } from "../state.js";
import { t } from "../strings.js";
import { currentTab } from "../tabs.js";
import { unfolded } from "../widgets.js";
import * as steps from "./draft.js";
import { keepHabits, readHabits } from "./habits.js";
import { callOf, canAsk, obstacleOf, planOf, sighted, unwritten } from "./request.js";
import { isAttack, placeOfOpponent, titleOf } from "./terms.js";

/** @type {import("../state.js").Cell<Draft | undefined>} */
const held = emptyCell("draft");
/** @type {import("../state.js").Cell<Omit<P.PutPrepared, "type" | "id"> | undefined>} As it would be prepared. */
export const lastCall = emptyCell("last call");

/** @param {Site} site */
export function draftOf({ link, preferences }) {
  return held.get() ?? steps.opening(readHabits(preferences), link.mirror);
}

/**
 * @param {Site} site
 * @param {(draft: Draft, table: Mirror) => Draft} step
 */
export function change(site, step) {
  if (!site.link.mirror.info) return;
  const draft = step(draftOf(site), site.link.mirror);
  held.set(draft);
  keepHabits(site.preferences, steps.habitsOf(draft));
}

/**
 * One of the draft's texts or ticks, for a control.
 * @template {"label" | "note" | "dice" | "outcome" | "planName" | "planAsks" | "planFolder"} Name
 * @param {Site} site
 * @param {Name} name
 */
export function drafted(site, name) {
  const set = (/** @type {Draft[Name]} */ value) =>
    change(site, (old) => ({ ...old, [name]: value }));
  return { get: () => draftOf(site)[name], set };
}

/** @param {Site} site */
export function followTable(site) {
  for (const topic of /** @type {const} */ (["info", "character", "proposal", "prepared"])) {
    site.link.mirror.on(topic, () => change(site, steps.following));
  }
}

/**
 * @param {Site} site
 * @param {string[]} ids
 */
export function selectCharacters(site, ids) {
  change(site, (draft, table) => steps.selecting(draft, ids, table));
}

/**
 * @param {Site} site
 * @param {Start} start
 */
export function compose(site, start) {
  if (start.terms && !site.link.mirror.kind(start.terms.kind))
    throw new Error(t("call.ruleSetOff"));
  change(site, (draft, table) => steps.composing(draft, start, table));
  if (start.editing) for (const name of ["call words", "call keep"]) unfolded(name).set(true);
  currentTab.set("");
  focusOn("picker");
}

/**
 * @param {Site} site
 * @param {string} id
 */
export function oppose(site, id) {
  change(site, (draft, table) => {
    const place = placeOfOpponent(steps.kindOf(draft, table), draft.terms, id);
    if (!place) throw new Error(t("call.noOpponentField"));
    return steps.withTerm(draft, ...place, table);
  });
}

/**
 * @param {Site} site
 * @param {Draft} shown As it was drawn, so that what is sent is what the GM saw.
 * @param {string[]} [unable] Characters to leave out.
 */
export function caller(site, shown, unable) {
  const { link } = site;
  const [request, obstacle] = [callOf(shown, link.mirror, unable), obstacleOf(shown, link.mirror)];
  const played = castOf(link.mirror, request.characters).some(({ owners }) => owners.length);
  const plan = {
    ...planOf(shown, link.mirror),
    ...(!played && { disclosure: request.npc_disclosure }),
  };
  const name =
    shown.label.trim() || titleOf(steps.kindOf(shown, link.mirror), shown.terms).slice(0, 200);
  const couldAsk = canAsk(shown, link.mirror, unable);
  /** @param {boolean} ask */
  return async (ask) => {
    if (obstacle) throw obstacle;
    change(site, steps.sending);
    try {
      await link.request("call", { ...sighted(request, site), ask });
    } catch (error) {
      change(site, (draft) => ({ ...draft, leftovers: {} }));
      throw error;
    }
    change(site, (draft, table) => steps.called(draft, shown, couldAsk ? ask : undefined, table));
    lastCall.set(shown.prepared ? undefined : { ...plan, name, ask });
    showResults();
  };
}

/**
 * @param {Site} site
 * @param {Draft} shown
 * @param {boolean} [asCopy]
 */
export async function prepare(site, shown, asCopy = false) {
  const { link } = site;
  if (unwritten(shown)) throw unwritten(shown);
  if (shown.dice.trim()) throw mistake(t("call.preparedDice"));
  const [name, plan] = [shown.planName.trim(), planOf(shown, link.mirror)];
  const namesake = shown.prepared?.name === name && link.mirror.prepared.get(shown.prepared.id);
  const { made_id: id } = await link.request("put_prepared", {
    ...plan,
    name,
    folder: shown.planFolder ?? link.mirror.exploration?.folder,
    every: /** @type {never} */ (shown.planEvery.trim() || undefined),
    ask: shown.planAsks && plan.disclosure !== "secret" && !plan.outcome,
    prepared_id: asCopy ? undefined : (shown.editing ?? (namesake || undefined))?.id,
  });
  change(site, (draft, table) => steps.afterPreparing(draft, table.prepared.get(id)));
}

/**
 * @param {Site} site
 * @param {P.Prepared} prepared
 * @param {string[]} [characters] If not those who are selected.
 */
export async function fire(site, prepared, characters = selected(site)) {
  const { link } = site;
  if (!characters.length && !link.mirror.kind(prepared.terms.kind)?.for_no_one) {
    throw new Error(t("prepared.pickSomeone"));
  }
  try {
    await link.request("fire", { prepared_id: prepared.id, characters });
    showResults();
  } catch (error) {
    if (!(error instanceof Refusal && error.unable.length)) throw error;
    compose(site, { terms: prepared.terms, prepared, characters }); // The form offers to leave them out.
  }
}

/**
 * Put a post's check in the form, against the opponent whom its speaker attacked last.
 * @param {Site} site
 * @param {P.Post} post
 */
export async function judge(site, { id, name, character }) {
  const { link } = site;
  const { characters, rolls, terms } = await link.request("read_post", { post_id: id });
  const [speaker] = characters;
  const opponent = isAttack(link.mirror.kind(terms?.kind ?? "")) && lastOpponent(link, speaker);
  await site.open?.();
  compose(site, {
    characters,
    terms: terms ? { ...terms, ...(opponent && { opponent }) } : undefined,
    post: { id, name: character || name, speaker, rolls },
  });
}

/**
 * The NPC whom a player's character attacked last or, if that one is down, whom the party did.
 * @param {Site["link"]} link
 * @param {string} attacker
 */
export function lastOpponent(link, attacker) {
  const table = link.mirror;
  const attacks = recentCalls(link)
    .flatMap(({ entries }) => entries.filter((entry) => entry.view === "gm"))
    .filter(({ terms }) => isAttack(table.kind(terms.kind)));
  const own = attacks.filter((check) => check.character_id === attacker).slice(0, 1);
  const sides = attacks.filter((check) => table.castMember(check.character_id)?.owners.length);
  const ids = [...own, ...sides].flatMap(({ opponent }) => opponent?.character_id ?? []);
  return castOf(table, ids).find((one) => !isDown(one) && !one.owners.length)?.id;
}

/** @param {Site} site */
export function selected(site) {
  return castOf(site.link.mirror, draftOf(site).characters).map(({ id }) => id);
}

export function showResults() {
  currentTab.set("");
  for (const name of ["pane", "results"]) withElement(name, (part) => part.scrollTo(0, 0));
}
