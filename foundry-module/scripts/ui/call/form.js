// The GM's form for calling a check.
/** @import * as P from "#protocol" */
/** @import { Input } from "../dom.js" */
/** @import { Form } from "../forms/fields.js" */
/** @import { Site } from "../site.js" */
import { postRoll } from "../cards/post.js";
import { weaponsOf } from "../cast.js";
import { h } from "../dom.js";
import { foldersOf } from "../dungeon/folders.js";
import { grid, showsError } from "../forms/fields.js";
import { at } from "../forms/values.js";
import { named } from "../screen.js";
import { t } from "../strings.js";
import {
  bound,
  button,
  filledIn,
  fold,
  inlineForm,
  labelled,
  select,
  textInput,
  ticked,
  unfolded,
} from "../widgets.js";
import { caller, change, drafted, draftOf, prepare } from "./actions.js";
import { followsFold, consequenceList, searchSwitch } from "./consequences.js";
import { kindOf, repeating, withoutPrepared, withTerm } from "./draft.js";
import { forecastOf, hindrance, oddsRows, preview } from "./forecast.js";
import { ladder } from "./ladder.js";
import { FOR_EACH, likelyOpponents, lineUp } from "./line-up.js";
import { picker } from "./picker.js";
import { canAsk, planOf, usuallyAsks } from "./request.js";
import { roster } from "./roster.js";
import { fromOpponent, isAttack } from "./terms.js";
import { wordsFold } from "./words.js";

const MOST_ROLLS = 4;

/** @param {Site} site */
export function callForm(site) {
  const draft = draftOf(site);
  const kind = kindOf(draft, site.link.mirror);
  const fields = kind.fields.filter(({ name = "" }) => !FOR_EACH.includes(name));
  const forecast = forecastOf(site);
  const { previewed } = forecast;
  const form = { ...termsForm(site), error: forecast.error };
  // A lead field that the search has filled in would only say the same thing twice.
  const open = fields.filter(
    (f) => !f.folded && !(f.lead && (f.widget === "choice" || !draft.leadOpen)),
  );
  const folded = fields.filter((field) => field.folded);
  const beside = showsError([...open, ...(unfolded("call more").get() ? folded : [])], form);
  return h(
    "div.vr-call",
    { "data-form": "call", onkeydown: callOnEnter },
    h(
      "div.vr-stack.vr-call-fields",
      {},
      roster(site),
      h(
        "section.vr-stack",
        {},
        h("h2", {}, t("call.check")),
        picker(site),
        origins(site),
        isAttack(kind) && likelyOpponents(site, form),
        grid(open, form),
        isAttack(kind) && lineUp(site, form),
        searchSwitch(site),
      ),
      h(
        "div.vr-odds",
        {},
        !beside && hindrance(site, forecast),
        previewed && oddsRows(site, previewed),
      ),
      previewed && preview(site, previewed),
      previewed && consequenceList(site, previewed),
      wordsFold(site, previewed),
      followsFold(site, form),
      moreFold(site, folded, form),
      keepFold(site),
    ),
    h("div.vr-actions", {}, ladder(site), h("div.vr-buttons", {}, callButtons(site))),
  );
}

/**
 * @param {Site} site
 * @returns {Form}
 */
export function termsForm(site) {
  const [draft, table] = [draftOf(site), site.link.mirror];
  const supplied = fromOpponent(kindOf(draft, table), draft.terms);
  return {
    name: "call",
    table,
    typed: draft.terms,
    change: (name, value) => change(site, (old) => withTerm(old, name, value, table)),
    beneath: {
      ...(draft.characters.length === 1 &&
        weaponsOf(table, draft.characters).get(`${draft.terms.weapon}`)),
      ...Object.fromEntries(supplied.map(({ name }) => [name, t("call.fromOpponent")])),
    },
    characters: draft.characters,
  };
}

/**
 * @param {Site} site
 * @param {boolean} [brief]
 */
export function callButtons(site, brief = false) {
  const [draft, table] = [draftOf(site), site.link.mirror];
  const call = caller(site, draft);
  return [true, false].map((ask) => {
    const key = ask ? "ask" : draft.outcome ? "decide" : "roll";
    const usual = ask === usuallyAsks(draft, table);
    return button(brief ? t(`brief.${key}`) : t(`go.${key}`), () => call(ask), {
      look: usual ? "primary" : undefined,
      disabled: ask && !canAsk(draft, table),
      "aria-label": t(`go.${key}`),
      "data-name": usual && "usual",
    });
  });
}

/** @param {KeyboardEvent & Input} event */
export function callOnEnter(event) {
  const inPicker = event.target === named(event.currentTarget, "picker");
  if (event.key !== "Enter" || event.repeat || !(inPicker || event.ctrlKey || event.metaKey))
    return;
  event.preventDefault();
  named(event.currentTarget, "usual")?.click();
}

/**
 * The proposal or post that the call answers, and the prepared check that it came from.
 * @param {Site} site
 */
export function origins(site) {
  const { proposal, post, prepared, editing } = draftOf(site);
  /**
   * @param {import("../dom.js").Child} text
   * @param {Parameters<typeof change>[1]} step
   */
  const banner = (text, step) => {
    const cross = button("×", () => change(site, step), {
      look: "quiet",
      "aria-label": t("common.close"),
    });
    return h("div.vr-origin", {}, h("p", {}, text), cross);
  };
  const plan = editing ?? prepared;
  return [
    proposal &&
      banner(
        t("call.answering", { name: proposal.name, text: proposal.text || (proposal.label ?? "") }),
        (draft) => ({
          ...draft,
          proposal: undefined,
        }),
      ),
    post &&
      banner(
        [
          t("judge.banner", { name: post.name }),
          post.rolls.slice(0, MOST_ROLLS).map((roll) => [" ", postRoll(roll)]),
        ],
        (draft) => ({ ...draft, post: undefined }),
      ),
    plan &&
      banner(
        t(editing ? "call.editing" : "call.fromPrepared", { name: plan.name }),
        withoutPrepared,
      ),
  ];
}

/**
 * @param {Site} site
 * @param {P.Field[]} fields
 * @param {Form} form
 */
function moreFold(site, fields, form) {
  const draft = draftOf(site);
  const { outcomes } = kindOf(draft, form.table);
  const { terms } = planOf(draft, form.table);
  const filled = [...fields.map(({ name }) => at(terms, name)), draft.dice.trim(), draft.outcome];
  const dice = textInput(drafted(site, "dice"), { placeholder: t("call.diceExample") });
  const decided = select(drafted(site, "outcome"), outcomes.length > 1 ? outcomes : [], {
    blank: t("call.letDice"),
  });
  return fold(
    unfolded("call more"),
    [t("call.more"), filledIn(filled.filter(Boolean).length)],
    () => [
      grid(fields, form),
      h(
        "div.vr-grid",
        {},
        labelled(t("call.dice"), dice, { name: "call dice" }),
        labelled(t("call.decide"), decided, { name: "call outcome" }),
      ),
    ],
  );
}

/** @param {Site} site */
function keepFold(site) {
  const draft = draftOf(site);
  const name = textInput(drafted(site, "planName"), { required: true, maxlength: 200 });
  const table = site.link.mirror;
  const folder = bound(
    draft.planFolder ?? table.exploration?.folder ?? "",
    drafted(site, "planFolder").set,
  );
  const known = () => foldersOf(table).map((value) => h("option", { value }));
  const every = bound(draft.planEvery, (typed) => change(site, (old) => repeating(old, typed)));
  const disabled = draft.ladder.shown.disclosure === "secret" || Boolean(draft.outcome);
  return fold(unfolded("call keep"), t("call.keep"), () => [
    inlineForm(
      "call",
      t("common.save"),
      () => prepare(site, draft),
      labelled(t("call.planName"), name, { name: "call name" }),
      labelled(
        t("places.folder"),
        textInput(folder, { maxlength: 200, placeholder: t("places.example") }),
        { name: "call folder", after: h("datalist", {}, known()) },
      ),
      labelled(t("places.every"), textInput(every), { name: "call every" }),
      ticked(t("go.ask"), drafted(site, "planAsks"), { disabled }),
    ),
    draft.editing &&
      button(t("call.saveCopy"), () => prepare(site, draft, true), { look: "quiet" }),
  ]);
}
