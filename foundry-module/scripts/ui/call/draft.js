// The call being drafted, and every step that changes it. Nothing here touches the page.
/** @import * as P from "#protocol" */
/** @import { Mirror } from "../../link/mirror.js" */
/** @import { Values } from "../forms/values.js" */
/** @import { Habits } from "./habits.js" */
/** @import { Terms } from "./terms.js" */
import { castOf, weaponsOf } from "../cast.js";
import { at, same } from "../forms/values.js";
import { typedSearch, typedThen } from "./follows.js";
import * as reach from "./reach.js";
import * as terms from "./terms.js";

/**
 * @typedef {object} Start Something to put in the form.
 * @property {Terms} [terms]
 * @property {string[]} [characters]
 * @property {P.Check} [again] The check that this repeats.
 * @property {P.Prepared} [prepared]
 * @property {boolean} [editing] Saving is to replace `prepared`.
 * @property {P.Proposal} [proposal]
 * @property {Judged} [post]
 *
 * @typedef {{id: string, name: string, speaker?: string, rolls: P.PostRoll[]}} Judged
 *   A post whose dice the call is to take.
 *
 * @typedef {object} Draft
 * @property {string[]} characters
 * @property {Terms} terms
 * @property {boolean} leadOpen The search named no value for the lead field, so it is typed.
 * @property {Values} leftovers The last call's `personal` terms, which must not pass to the next.
 * @property {string} usedFor Whom those were for.
 * @property {string} label
 * @property {string} note
 * @property {Record<string, string>} narration Kept across kinds, so a search loses nothing.
 * @property {import("./follows.js").Search} [search]
 * @property {Values} then
 * @property {string} dice
 * @property {string} outcome
 * @property {reach.Ladder} ladder
 * @property {string} [npcsToo] The NPCs for whom the GM has said that players may be told.
 * @property {boolean} again
 * @property {P.Prepared} [prepared]
 * @property {P.Prepared} [editing]
 * @property {P.Proposal} [proposal]
 * @property {Judged} [post]
 * @property {string} planName
 * @property {boolean} planAsks
 * @property {string} [planFolder] Unset, it is where the party is.
 * @property {string} planEvery
 * @property {Pick<Habits, "terms" | "ask">} habits
 */

const NO_ONE = "\n";
/** @type {P.KindForm} */
const NO_KIND = { kind: "", title: "", fields: [], outcomes: [], narration: {} };

/**
 * @param {Habits} habits
 * @param {Mirror} table
 * @returns {Draft}
 */
export function opening(habits, table) {
  const blank = {
    ...words({}),
    characters: [],
    terms: { kind: "" },
    leadOpen: false,
    leftovers: {},
    usedFor: "",
    outcome: "",
    ladder: reach.opening(habits, defaultLevel(table)),
    again: false,
    habits: { terms: habits.terms, ask: habits.ask ?? true },
  };
  return following(blank, table);
}

/**
 * @param {Draft} draft
 * @returns {Habits}
 */
export function habitsOf({ habits, ladder: { live, byDefault } }) {
  return { ...habits, audience: live.audience, chosenOver: { [byDefault]: live.disclosure } };
}

/**
 * @param {Draft} draft
 * @param {Mirror} table
 */
export function kindOf(draft, table) {
  return table.kind(draft.terms.kind) ?? NO_KIND;
}

/**
 * Names those in the call whose checks are secret unless the GM says otherwise. Empty if none are.
 * @param {Draft} draft
 * @param {Mirror} table
 */
export function npcsOf(draft, table) {
  const cast = castOf(table, draft.characters);
  if (!cast.length) return kindOf(draft, table).for_no_one ? NO_ONE : "";
  const npcs = cast.filter(({ owners }) => !owners.length);
  return npcs
    .map(({ id }) => id)
    .sort()
    .join("\n");
}

/**
 * After the table has changed.
 * @param {Draft} draft
 * @param {Mirror} table
 * @returns {Draft}
 */
export function following(draft, table) {
  const [first] = table.info?.catalogue.kinds ?? [];
  if (!first) return draft;
  const ladder = reach.following(draft.ladder, defaultLevel(table));
  if (table.kind(draft.terms.kind)) return consistent({ ...draft, ladder }, table);
  const lead = first.fields.find((field) => field.lead && field.required);
  const fresh = { kind: first.kind, [lead?.name ?? ""]: lead?.choices?.[0].value };
  const usual = draft.habits.terms;
  const start = { terms: usual && table.kind(usual.kind) ? usual : fresh };
  return searching({ ...draft, ladder: reach.settling(ladder) }, start, table);
}

/**
 * @param {Draft} draft
 * @param {string[]} characters
 * @param {Mirror} table
 * @returns {Draft}
 */
export function selecting(draft, characters, table) {
  const others = characters.length > 0 && characters.join() !== draft.usedFor;
  const dropped = others && {
    terms: terms.without(kindOf(draft, table), draft.terms, draft.leftovers),
    leftovers: {},
  };
  return consistent({ ...draft, characters, ...dropped }, table);
}

/**
 * Start afresh, from a card, a proposal or a prepared check.
 * @param {Draft} old
 * @param {Start} start
 * @param {Mirror} table
 * @returns {Draft}
 */
export function composing(old, start, table) {
  const draft = start.characters ? selecting(old, start.characters, table) : old;
  const { proposal, prepared, post } = start;
  const usual = (proposal ?? post) && terms.only(kindOf(draft, table), draft.terms, (f) => f.lead);
  const chosen = start.terms ?? usual;
  if (!chosen) return draft;
  const editing = start.editing ? prepared : undefined;
  return starting(
    { ...draft, ...words(start), proposal, post, editing },
    { ...start, terms: chosen },
    table,
  );
}

/**
 * Pick another check for the same call. Its words, difficulty and a new opponent are kept.
 * @param {Draft} draft
 * @param {Start & {terms: Terms}} start
 * @param {Mirror} table
 * @returns {Draft}
 */
export function searching(draft, start, table) {
  const borrowed = start.prepared ?? (draft.editing ? false : (draft.prepared ?? draft.again));
  if (borrowed) return starting({ ...draft, ...words(start), editing: undefined }, start, table);
  const kind = kindOf(draft, table);
  const own = terms.without(kind, draft.terms, draft.leftovers);
  const kept = terms.only(kind, own, ({ widget }) => /^(slider|characters?)$/.test(widget));
  return starting(draft, { terms: { ...kept, ...start.terms } }, table);
}

/**
 * @param {Draft} draft
 * @param {string} name
 * @param {unknown} value
 * @param {Mirror} table
 * @returns {Draft}
 */
export function withTerm(draft, name, value, table) {
  const kind = kindOf(draft, table);
  const weapon = name === "weapon" && weaponsOf(table, draft.characters).get(`${value}`);
  const before = weapon && !draft.post ? terms.wielding(kind, draft.terms, weapon) : draft.terms;
  const typed = terms.withTerm(kind, before, name, value);
  const leftovers = { ...draft.leftovers, [name]: undefined };
  return consistent({ ...draft, terms: typed, leftovers }, table);
}

/**
 * @param {Draft} draft
 * @param {Mirror} table
 * @returns {Draft}
 */
export function withoutPrepared(draft, table) {
  const ladder = reach.beginning(draft.ladder, draft.ladder.shown);
  const dropped = { prepared: undefined, editing: undefined, outcome: "" };
  return consistent({ ...draft, ...words({}), ...dropped, ladder }, table);
}

/**
 * @param {Draft} draft
 * @param {Draft["search"]} search
 * @param {Mirror} table
 */
export function withSearch(draft, search, table) {
  return consistent({ ...draft, search }, table);
}

/**
 * A check that fires by itself would tell players of every turn, so it starts as a secret.
 * @param {Draft} draft
 * @param {string} planEvery
 * @returns {Draft}
 */
export function repeating(draft, planEvery) {
  const begun = planEvery.trim() && !draft.planEvery.trim();
  return {
    ...draft,
    planEvery,
    ladder: begun ? reach.choosing(draft.ladder, { disclosure: "secret" }) : draft.ladder,
  };
}

/**
 * This GM has made that level the table's default.
 * @param {Draft} draft
 * @param {P.Check["disclosure"]} level
 * @param {Mirror} table
 * @returns {Draft}
 */
export function adopting(draft, level, table) {
  const ladder = reach.adopting(draft.ladder, level);
  if (draft.prepared || draft.again) return { ...draft, ladder };
  const ceiling = { disclosure: kindOf(draft, table).disclosure };
  return consistent({ ...draft, ladder: reach.beginning(ladder, ceiling) }, table);
}

/**
 * At the press and not at the answer, since by then the GM may have begun on the next call.
 * @param {Draft} draft
 * @param {Mirror} table
 * @returns {Draft}
 */
export function sending(draft, table) {
  return {
    ...draft,
    leftovers: personal(draft, table),
    usedFor: draft.characters.join(),
    ladder: reach.settling(draft.ladder),
  };
}

/**
 * What is folded away must not ride along unseen on the next call. What has been changed since
 * the press is the next call's own.
 * @param {Draft} draft
 * @param {Draft} used As it was at the press.
 * @param {boolean | undefined} ask What the GM chose, if there was a choice.
 * @param {Mirror} table
 * @returns {Draft}
 */
export function called(draft, used, ask, table) {
  const plan = used.prepared;
  const lasting = terms.only(
    kindOf(used, table),
    used.terms,
    (f) => !(f.folded || f.once || f.personal),
  );
  const habits = plan ? draft.habits : { terms: lasting, ask: ask ?? draft.habits.ask };
  const post = draft.post === used.post ? undefined : draft.post;
  if (draft.prepared?.id !== plan?.id) return { ...draft, habits, post };
  /** @type {(name: "label" | "note" | "dice" | "outcome", blank?: string) => string} */
  const cleared = (name, blank = "") => (draft[name] === used[name] ? blank : draft[name]);
  const later = Object.entries(draft.narration).filter(([id, text]) => text !== used.narration[id]);
  return {
    ...draft,
    habits,
    post,
    ...(!plan && {
      label: cleared("label"),
      note: cleared("note"),
      narration: Object.fromEntries(later),
      search: same(draft.search, used.search) ? undefined : draft.search,
      then: same(draft.then, used.then) ? {} : draft.then,
    }),
    dice: cleared("dice"),
    outcome: cleared("outcome", plan?.outcome ?? ""),
    terms: terms.spent(kindOf(draft, table), draft.terms, used.terms, plan?.terms),
    npcsToo: draft.npcsToo === NO_ONE ? undefined : draft.npcsToo,
  };
}

/**
 * @param {Draft} draft
 * @param {P.Prepared | undefined} prepared What the form was saved as.
 * @returns {Draft}
 */
export function afterPreparing(draft, prepared) {
  const ladder = reach.afterPreparing(draft.ladder);
  return { ...draft, prepared, editing: undefined, leftovers: {}, ladder };
}

/** @param {Mirror} table */
function defaultLevel(table) {
  return table.info?.settings.disclosure ?? "secret";
}

/** @param {Start} start */
function words({ again, prepared }) {
  const { label = "", ...narration } = again?.written ?? {};
  return {
    label: prepared?.label ?? label,
    note: (prepared ?? again)?.note ?? "",
    narration: prepared?.narration ?? narration,
    search: typedSearch((prepared ?? again)?.search),
    then: typedThen((prepared ?? again)?.then),
    dice: "",
    planName: prepared?.name ?? "",
    planAsks: !prepared || Boolean(prepared.ask),
    planFolder: prepared && (prepared.folder ?? ""),
    planEvery: `${prepared?.every ?? ""}`,
  };
}

/**
 * A prepared check's own are meant for whoever rolls.
 * @param {Draft} draft
 * @param {Mirror} table
 */
function personal(draft, table) {
  const plan = draft.prepared?.terms;
  return terms.only(kindOf(draft, table), draft.terms, (f) => f.personal && !at(plan, f.name));
}

/**
 * @param {Draft} old
 * @param {Start & {terms: Terms}} start
 * @param {Mirror} table
 * @returns {Draft}
 */
function starting(old, { terms: chosen, again, prepared }, table) {
  const kind = table.kind(chosen.kind) ?? NO_KIND;
  const typed = terms.only(kind, terms.given(kind, chosen), (field) => !(again && field.once));
  const audience = prepared?.audience ?? "table";
  const disclosure = prepared?.disclosure ?? (prepared?.every ? "secret" : undefined);
  const usual = { disclosure: kind.disclosure ?? (prepared && defaultLevel(table)), audience };
  const ladder = disclosure
    ? reach.beginningPrepared(
        old.ladder,
        { disclosure, audience },
        Boolean(terms.markOf(kind, typed) || old.search),
      )
    : reach.beginning(old.ladder, again ?? (old.editing && !prepared ? old.ladder.shown : usual));
  const draft = {
    ...old,
    terms: typed,
    leadOpen: kind.fields.some(({ lead, name }) => lead && !at(typed, name)),
    usedFor: old.characters.join(),
    outcome: prepared?.outcome ?? "",
    ladder,
    npcsToo: old.npcsToo === NO_ONE ? undefined : old.npcsToo,
    again: Boolean(again),
    prepared,
  };
  return consistent({ ...draft, leftovers: again ? personal(draft, table) : {} }, table);
}

/**
 * With nothing left in it that has stopped being true.
 * @param {Draft} draft
 * @param {Mirror} table
 * @returns {Draft}
 */
function consistent(draft, table) {
  const kind = kindOf(draft, table);
  const proposal = table.proposal.get(draft.proposal?.id ?? "");
  const answering =
    proposal?.reply === undefined && draft.characters.includes(proposal?.character_id ?? "");
  return {
    ...draft,
    ladder: reach.marking(draft.ladder, Boolean(terms.markOf(kind, draft.terms) || draft.search)),
    outcome: kind.outcomes.some(({ value }) => value === draft.outcome) ? draft.outcome : "",
    npcsToo: draft.npcsToo === npcsOf(draft, table) ? draft.npcsToo : undefined,
    proposal: answering ? proposal : undefined,
    post:
      draft.post?.speaker && !draft.characters.includes(draft.post.speaker)
        ? undefined
        : draft.post,
    editing: draft.editing && table.prepared.get(draft.editing.id),
  };
}
