// One character's row on the GM's card, with all that can be done to that one check.
/** @import * as P from "#protocol" */
/** @import { Start } from "../call/draft.js" */
/** @import { Stage } from "../site.js" */
import { compose } from "../call/actions.js";
import { nameOf, twinsHitPoints } from "../cast.js";
import { h } from "../dom.js";
import { at } from "../forms/values.js";
import { LEVELS } from "../levels.js";
import { inWords } from "../messages.js";
import { cell } from "../state.js";
import { signed, t } from "../strings.js";
import {
  badge,
  button,
  cautiousButton,
  fold,
  hint,
  inlineForm,
  labelled,
  textInput,
  unfolded,
  warning,
} from "../widgets.js";
import { applyButton, offers, voidCheck } from "./applying.js";
import { againButton, blow } from "./blows.js";
import { ownLabel } from "./card.js";
import { audienceChoice, hearers } from "./hearers.js";
import { ring } from "./ring.js";
import { checkRow } from "./row.js";
import { narrationBox, tell, withWords } from "./wording.js";

/**
 * @param {P.Check} check
 * @param {P.Check[]} checks All on its card.
 * @param {Stage} stage
 * @param {boolean} telling A button for the whole call would send its words, so they must show.
 */
export function gmRow(check, checks, stage, telling) {
  const table = stage.link.mirror;
  const { id, character_id: character, status, disclosure, sheet_changes: changes } = check;
  const name = character ? nameOf(table, character, check.name) : "";
  const alone = checks.length === 1;
  const [left, apart] = [twinsHitPoints(table, character), disclosure !== highest(checks)];
  const beside = [
    left && h("small", {}, ` ${left}`),
    apart && levelBadge(disclosure),
    ownLabel(check, checks),
  ];
  const held = disclosure === "blind";
  const controls = () =>
    status === "waiting"
      ? [!alone && rollButtons(check, stage), instead(check, stage)]
      : status === "rolled" && [
          !alone && harmed(check) && h("div", {}, applyButton(check, stage.link)),
          onceRolled(check, stage, telling),
        ];
  const summary = t(status === "waiting" ? "card.noRoll" : held ? "card.release" : "card.more");
  const open = unfolded(`${stage.place} ${id} ${summary}`, held && status === "rolled");
  const below = [
    telling && narrationBox(check, { rows: 1, "aria-label": t("card.narrationOf", { name }) }),
    changes && warning(t("card.sheetChanged", { changes: changes.join("; ") })),
    check.unread && warning(t("card.unread", { causes: check.unread.join(" ") })),
    blow(check, stage),
    followed(check, alone),
    ownRemarks(check, checks).map((remark) => hint(inWords(remark))),
    status === "rolled" && nextSteps(check, stage, alone),
    alone && status === "waiting" && rollButtons(check, stage),
    alone && ["waiting", "rolled"].includes(status) && fold(open, summary, controls),
  ];
  return checkRow(check, stage, {
    name,
    beside,
    below,
    brief: !alone,
    folded: alone ? undefined : controls,
  });
}

/** @param {P.Check} check */
function harmed({ adjustment }) {
  return (adjustment?.hit_points ?? 0) < 0;
}

/**
 * @param {P.Check} check
 * @param {boolean} alone
 */
function followed(check, alone) {
  const { whisper, modifiers = [] } = check.followed ?? {};
  const { damage, reversal, adjustment } = check;
  const taken =
    typeof damage === "number" && check.then && (!adjustment || (!alone && harmed(check)));
  const parts = [
    taken && t(reversal ? "card.damageApplied" : "card.damage", { damage }),
    ...modifiers.map(
      ({ name, value, turns }) =>
        `${name} ${signed(value)}${turns ? `, ${t("card.forTurns", { turns })}` : ""}`,
    ),
    whisper && t("card.whispered", { words: whisper }),
  ].filter(Boolean);
  return parts.length > 0 && h("p.vr-hint.vr-followed", {}, parts.join(" · "));
}

/** @param {P.Check[]} checks */
export function highest(checks) {
  return (
    LEVELS.findLast((level) => checks.some(({ disclosure }) => disclosure === level)) ?? "secret"
  );
}

/** @param {P.Check["disclosure"]} level */
export function levelBadge(level) {
  return badge(t(`level.${level}`), { "data-level": level });
}

/**
 * Those that every row has are said once, on the card.
 * @param {P.Check} check
 * @param {P.Check[]} checks
 */
export function ownRemarks({ remarks = [] }, checks) {
  return remarks.filter(
    (remark) => checks.length < 2 || checks.some((c) => !c.remarks?.includes(remark)),
  );
}

/**
 * @param {Stage} stage
 * @param {Start} start
 */
export async function intoForm(stage, start) {
  await stage.open?.();
  compose(stage, start);
}

/**
 * @param {P.Check} check
 * @param {Stage} stage
 */
function rollButtons({ id: check }, { link }) {
  return h(
    "div.vr-row",
    {},
    button(t("card.rollFor"), () => link.request("roll", { check })),
    button(t("common.cancel"), () => link.request("cancel", { check }), { look: "quiet" }),
  );
}

/**
 * In place of the player's roll: dice by hand, or a decision.
 * @param {P.Check} check
 * @param {Stage} stage
 */
function instead({ id: check, terms, dice_fixed: fixed }, { link, place }) {
  const outcomes = link.mirror.kind(terms.kind)?.outcomes ?? [];
  const [form, dice] = [`${place} ${check}`, cell(`dice for ${check}`, "")];
  const byHand = () => link.request("roll", { check, dice: /** @type {never} */ (dice.get()) });
  const box = labelled(t("call.dice"), textInput(dice, { required: true }), {
    name: `${form} dice`,
  });
  const decide = (outcomes.length > 1 ? outcomes : []).map(({ value, label }) =>
    button(label, () => link.request("roll", { check, outcome: value })),
  );
  return [!fixed && inlineForm(form, t("card.useDice"), byHand, box), h("div.vr-row", {}, decide)];
}

/**
 * What the result asks of the GM, which is never folded away.
 * @param {P.Check} check
 * @param {Stage} stage
 * @param {boolean} alone In a group, the card has one button for the damage that all took.
 */
function nextSteps(check, stage, alone) {
  const { id, question, follow_up: terms } = check;
  const confirm = (/** @type {boolean} */ confirmed) => () =>
    withWords([check], (_, words) => {
      const narration = words === check.narration ? undefined : words;
      return stage.link.request("confirm", { check: id, confirmed, narration });
    });
  return [
    check.row && check.start === undefined && picking(check, stage),
    question && warning(question),
    check.if_confirmed && hint(t("card.ifConfirmed", { words: check.if_confirmed })),
    h(
      "div.vr-row",
      {},
      question && [button(t("common.yes"), confirm(true)), button(t("common.no"), confirm(false))],
      (alone || !harmed(check)) && applyButton(check, stage.link),
      alone && [offers([check], stage), againButton([check], stage)],
      waitingToFollow(check, stage),
      anotherTry(check, stage),
      check.pending && badge(t("card.pending")),
      terms && button(t("card.followUp"), () => intoForm(stage, { terms, characters: [] })),
    ),
  ];
}

/**
 * What would have followed a player's search, had they found anything.
 * @param {P.Check} check
 * @param {Stage} stage
 */
function waitingToFollow({ id: check, held: entry }, { link }) {
  if (!entry) return undefined;
  const { whisper, damage, modifier, fire = "" } = entry;
  const parts = [
    damage && t("card.damage", { damage }),
    modifier && `${modifier.name} ${signed(modifier.value)}`,
    whisper && `“${whisper}”`,
    link.mirror.prepared.get(fire)?.name,
  ];
  return [
    warning(t("tries.held", { what: parts.filter(Boolean).join(" · ") })),
    button(t("tries.follow"), () => link.request("follow", { check }), { look: "primary" }),
  ];
}

/**
 * @param {P.Check} check
 * @param {Stage} stage
 */
function anotherTry({ id, changes = [] }, { link }) {
  const spent = changes
    .map(({ key }) => link.mirror.fact.get(key))
    .find((one) => one?.fact.fact === "searched" && at(one.fact, "check_id") === id);
  const grant = () => link.request("delete_fact", { fact_id: spent?.id ?? "" });
  return spent && button(t("memory.retry"), grant, { look: "quiet" });
}

/**
 * @param {P.Check} check
 * @param {Stage} stage
 */
function picking(check, stage) {
  const character = stage.link.mirror.castMember(check.character_id);
  const unseen =
    character?.owners.length && LEVELS.indexOf(check.disclosure) < LEVELS.indexOf("total");
  const audience = check.disclosure === "secret" ? "owners" : check.audience;
  const show = () => tell(stage.link, [check], () => ({ disclosure: "total", audience }));
  const who = hearers(stage.link.mirror, audience, [check.character_id]);
  return [
    Boolean(unseen) &&
      h(
        "div.vr-row",
        {},
        button(t("ring.letPick"), show, { look: "primary" }),
        hint(t("ring.shownTo", { who })),
      ),
    fold(unfolded(`${stage.place} ${check.id} ring`), t("ring.pickFor"), () =>
      ring(check, stage, [character?.entered, character?.synced]),
    ),
  ];
}

/**
 * @param {P.Check} check
 * @param {Stage} stage
 * @param {boolean} boxed Its words are in a box already.
 */
function onceRolled(check, stage, boxed) {
  const { link } = stage;
  const { id, terms, character_id: character } = check;
  const widen = () => tell(link, [check], () => ({ audience: "table" }));
  return [
    !boxed && labelled(t("card.narration"), narrationBox(check)),
    reveals([check], link, id),
    h(
      "div.vr-row",
      {},
      check.audience === "owners" &&
        check.disclosure !== "secret" &&
        button(t("reveal.table"), widen),
      button(t("card.reword"), () => tell(link, [check])),
      button(t("card.again"), () =>
        intoForm(stage, { terms, characters: [character], again: check }),
      ),
      cautiousButton(t("card.void"), id, () => voidCheck(link, id)),
    ),
  ];
}

/**
 * A button for each higher level, under who will hear it. For secret checks that is a choice.
 * @param {P.Check[]} checks
 * @param {Stage["link"]} link
 * @param {string} id Of the check or the call.
 */
export function reveals(checks, link, id) {
  const height = (/** @type {P.Check} */ check) => LEVELS.indexOf(check.disclosure);
  const [secret, known] = [checks.filter((c) => !height(c)), checks.filter(height)];
  const [secretIds, knownIds] = [secret, known].map((some) => some.map((c) => c.character_id));
  const label = t(known.length ? "hear.whoOfSecret" : "hear.who");
  const { audience, choice } = audienceChoice(label, link.mirror, secretIds, id);
  const lowest = Math.min(...checks.map(height));
  const buttons = LEVELS.slice(lowest + 1).map((disclosure) => {
    const below = checks.filter((check) => height(check) < LEVELS.indexOf(disclosure));
    const reveal = () =>
      tell(link, below, (check) => ({ disclosure, ...(!height(check) && { audience }) }));
    const look = LEVELS[lowest] === "blind" && disclosure === "narrative" ? "primary" : undefined;
    return button(t(`reveal.${disclosure}`), reveal, { look });
  });
  const who = hearers(link.mirror, widest(known), knownIds);
  return [
    known.length > 0 && hint(t("hear.said", { who })),
    secret.length > 0 && choice,
    h("div.vr-row", {}, buttons),
  ];
}

/** @param {P.Check[]} checks */
export function widest(checks) {
  return checks.some(({ audience }) => audience === "table") ? "table" : "owners";
}
