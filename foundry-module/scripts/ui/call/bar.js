// The compact bar: the common check, with the map in view. It shows the same draft as the form.
/** @import { Call } from "../cards/calls.js" */
/** @import { Site } from "../site.js" */
/** @import { Forecast } from "./forecast.js" */
import { recentCalls } from "../cards/feed.js";
import { pointing, portrait } from "../cards/figures.js";
import { urgent } from "../cards/gm-card.js";
import { outcomeOf, tallyOf } from "../cards/tally.js";
import { castOf, nameOf } from "../cast.js";
import { h } from "../dom.js";
import { dungeonStrip, exploring } from "../dungeon/strip.js";
import { at, same } from "../forms/values.js";
import { t } from "../strings.js";
import { bound, button, textInput } from "../widgets.js";
import { draftOf } from "./actions.js";
import { kindOf } from "./draft.js";
import { forecastOf, hindrance } from "./forecast.js";
import { callButtons, callOnEnter, origins, termsForm } from "./form.js";
import { advice, audienceTicks, levelChoice } from "./ladder.js";
import { chanceOfPassing, percent } from "./odds.js";
import { picker } from "./picker.js";
import { firstTry, waitingFor } from "./queue.js";
import { planOf } from "./request.js";
import { partyButton } from "./roster.js";
import { difficultyOf } from "./terms.js";
import { tryLine } from "./tries.js";
import { wordsFilled } from "./words.js";

const MOST_PORTRAITS = 5;
const MOST_RESULTS = 4;

/**
 * @param {Site} site
 * @param {() => unknown} expand
 */
export function compactBar(site, expand) {
  const [forecast, table] = [forecastOf(site), site.link.mirror];
  const [unseen, tried] = [unseenFields(site), firstTry(site)];
  const waiting = waitingFor(site).length;
  const marks = {
    "aria-label": t("bar.expand"),
    title: t("bar.expand"),
    "data-count": waiting || undefined,
  };
  return h(
    "div.vr-compact-bar",
    { "data-form": "call", onkeydown: callOnEnter },
    h("div", {}, who(site), partyButton(site), button("⤢", expand, { look: "quiet", ...marks })),
    h("div", {}, picker(site), difficulty(site), chance(site, forecast)),
    h(
      "div",
      {},
      levelChoice(site),
      h("div.vr-ticks", {}, audienceTicks(site)),
      callButtons(site, true),
    ),
    exploring(table) && dungeonStrip(site, true),
    origins(site),
    unseen > 0 && button(t("bar.more", { count: unseen }), expand, { look: "quiet" }),
    advice(site),
    Boolean(forecast.obstacle?.field || forecast.error) && hindrance(site, forecast),
    tried && tryLine(site, tried, expand),
    lastResults(site),
  );
}

/** @param {Site} site */
function who(site) {
  const table = site.link.mirror;
  const cast = castOf(table, draftOf(site).characters);
  const names = cast.map(({ id }) => nameOf(table, id)).join(", ");
  const faces = cast
    .slice(0, MOST_PORTRAITS)
    .map((character) =>
      h("span", { key: character.id, ...pointing(site, character.id) }, portrait(character, site)),
    );
  const text = cast.length > 2 ? t("bar.many", { count: cast.length, names }) : names;
  return h("p.vr-picked", { title: names }, faces, h("span", {}, text || t("bar.noOne")));
}

/** @param {Site} site */
function difficulty(site) {
  const form = termsForm(site);
  const { name, label, default: usual } = difficultyOf(kindOf(draftOf(site), form.table)) ?? {};
  if (!name) return undefined;
  const typed = bound(`${at(form.typed, name) ?? ""}`, (text) => form.change(name, text));
  const placeholder = `${at(form.beneath, name) ?? (usual || label)}`;
  return textInput(typed, {
    key: name,
    class: "vr-hard",
    "aria-label": label,
    title: label,
    placeholder,
  });
}

/**
 * @param {Site} site
 * @param {Forecast} forecast
 */
function chance(site, { previewed }) {
  const { outcomes } = kindOf(draftOf(site), site.link.mirror);
  if (!previewed || outcomes.length < 2) return undefined;
  const chances = Object.values(previewed.odds).map((odds) => chanceOfPassing(odds, outcomes));
  const ends = [Math.min(...chances), Math.max(...chances)].map((end) => percent(end));
  return h("strong", { title: t("bar.odds") }, [...new Set(ends)].join("–").replace("%–", "–"));
}

/**
 * How many things the call holds that the bar has no room to show.
 * @param {Site} site
 */
function unseenFields(site) {
  const [draft, table] = [draftOf(site), site.link.mirror];
  const kind = kindOf(draft, table);
  const { terms, search, then } = planOf(draft, table);
  const others = kind.fields.filter((field) => !field.lead && field !== difficultyOf(kind));
  const set = others.filter((f) => f.required || !same(at(terms, f.name) ?? f.default, f.default));
  return (
    set.length +
    wordsFilled(site) +
    [draft.dice.trim(), draft.outcome, search?.finds, ...Object.keys(then)].filter(Boolean).length
  );
}

/**
 * All that the last press brought. A secret check makes no chat message, so without this the GM
 * would have to open the panel.
 * @param {Site} site
 */
function lastResults(site) {
  const calls = recentCalls(site.link).filter(
    ({ entries: [first] }) => first.view !== "post" || (first.role === "gm" && !first.private),
  );
  const latest = calls
    .filter(({ entries }) => entries[0].at === calls[0].entries[0].at)
    .slice(0, MOST_RESULTS);
  return latest.reverse().map((call) => {
    const [text, checks] = [
      inBrief(site, call),
      call.entries.filter((entry) => entry.view === "gm"),
    ];
    const line = h("p.vr-hint.vr-last", { role: "status", title: text }, text);
    return h("div", { key: call.id }, line, urgent(checks, site));
  });
}

/**
 * @param {Site} site
 * @param {Call} call
 */
function inBrief({ link }, { entries }) {
  const [first] = entries;
  if (first.view === "post")
    return first.parts.map((part) => (typeof part === "string" ? part : part.total)).join("");
  const checks = entries.filter((entry) => entry.view === "gm");
  const [{ character_id: id, name, label, about, narration, status }] = checks;
  const who = checks.length === 1 && id && nameOf(link.mirror, id, name);
  const drawn = checks.length === 1 && status === "rolled" && !id && !outcomeOf(first);
  const damage = checks.flatMap((check) => check.damage ?? []).join(", ");
  const harm = damage ? ` · ${t("card.damage", { damage })}` : "";
  return `${[who, (!id && about) || label].filter(Boolean).join(", ")}: ${drawn ? narration : tallyOf(checks)}${harm}`;
}
