// What a draft would send. The form shows and sends the same reading of it.
/** @import * as P from "#protocol" */
/** @import { Mirror } from "../../link/mirror.js" */
/** @import { Draft } from "./draft.js" */
import { castOf } from "../cast.js";
import { at, lacking, mistake } from "../forms/values.js";
import { t } from "../strings.js";
import { kindOf, npcsOf } from "./draft.js";
import { sentSearch, sentThen } from "./follows.js";
import { sent } from "./terms.js";

/**
 * The part that a prepared check keeps.
 * @param {Draft} draft
 * @param {Mirror} table
 */
export function planOf(draft, table, characters = idsOf(draft, table)) {
  const kind = kindOf(draft, table);
  const keys = ["any", ...kind.outcomes.map(({ value }) => value)];
  const written = Object.entries(draft.narration).filter(
    ([id, text]) => keys.includes(id) && text.trim(),
  );
  return {
    terms: sent(kind, draft.terms, characters),
    label: draft.label,
    note: draft.note,
    narration: draft.search ? {} : Object.fromEntries(written),
    search: sentSearch(draft.search),
    then: sentThen(kind, draft.then),
    ...draft.ladder.shown,
    outcome: draft.outcome || undefined,
  };
}

/**
 * @param {Draft} draft
 * @param {Mirror} table
 * @param {string[]} [unable] Characters to leave out.
 * @returns {Omit<P.Call, "type" | "id">}
 */
export function callOf(draft, table, unable = []) {
  const characters = idsOf(draft, table).filter((id) => !unable.includes(id));
  const { proposal } = draft;
  return {
    ...planOf(draft, table, characters),
    characters,
    prepared_id: draft.prepared?.id,
    npc_disclosure: tellsOfNpcs(draft, table) ? draft.ladder.shown.disclosure : "secret",
    dice: /** @type {never} */ (draft.dice.trim() || undefined),
    post_id: draft.post?.id,
    proposal_id: characters.includes(proposal?.character_id ?? "") ? proposal?.id : undefined,
  };
}

/**
 * With those of its opponents whom players can see at this moment.
 * @template {{terms: P.Call["terms"]}} Call
 * @param {Call} call
 * @param {import("../site.js").Site} site
 */
export function sighted(call, { inSight }) {
  const opponents = [
    at(call.terms, "opponent"),
    ...Object.values(Object(at(call.terms, "targets"))),
  ];
  const seen = [...new Set(opponents)].filter((id) => typeof id === "string" && inSight?.(id));
  return { ...call, in_sight: seen.length ? seen.map(String).slice(0, 100) : undefined };
}

/**
 * @param {Draft} draft
 * @param {Mirror} table
 */
export function tellsOfNpcs(draft, table) {
  return Boolean(draft.npcsToo) && draft.npcsToo === npcsOf(draft, table);
}

/**
 * With nothing to find, the search would go as that of an empty room.
 * @param {Draft} draft
 */
export function unwritten({ search }) {
  if (!search?.there || search.finds.trim()) return undefined;
  return mistake(t("call.fillIn", { field: t("follows.finds") }), "search.finds");
}

/**
 * What stands in the way of calling, if the form itself can tell.
 * @param {Draft} draft
 * @param {Mirror} table
 */
export function obstacleOf(draft, table) {
  const kind = kindOf(draft, table);
  if (!idsOf(draft, table).length && !kind.for_no_one) return mistake(t("call.pickSomeone"));
  return unwritten(draft) ?? lacking(kind.fields, planOf(draft, table).terms);
}

/**
 * @param {Draft} draft
 * @param {Mirror} table
 * @param {string[]} [unable]
 */
export function canAsk(draft, table, unable = []) {
  const cast = castOf(table, draft.characters).filter(({ id }) => !unable.includes(id));
  const picked = cast.length || kindOf(draft, table).for_no_one;
  const nobody = picked && cast.every(({ owners }) => !owners.length);
  return !(
    draft.ladder.shown.disclosure === "secret" ||
    draft.dice.trim() ||
    draft.outcome ||
    draft.post ||
    nobody
  );
}

/**
 * Whether Enter asks the players, or rolls.
 * @param {Draft} draft
 * @param {Mirror} table
 * @param {string[]} [unable]
 */
export function usuallyAsks(draft, table, unable) {
  return Boolean((draft.prepared ?? draft.habits).ask) && canAsk(draft, table, unable);
}

/**
 * @param {Draft} draft
 * @param {Mirror} table
 */
function idsOf(draft, table) {
  return castOf(table, draft.characters).map(({ id }) => id);
}
