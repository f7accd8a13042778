// Where and when the party is, with that room's checks a press away.
/** @import * as P from "#protocol" */
/** @import { Link } from "../../link/link.js" */
/** @import { Mirror } from "../../link/mirror.js" */
/** @import { Input } from "../dom.js" */
/** @import { Site } from "../site.js" */
import { fire, lastCall, selected } from "../call/actions.js";
import { nameOf } from "../cast.js";
import { h } from "../dom.js";
import { cell } from "../state.js";
import { t } from "../strings.js";
import { act } from "../trouble.js";
import {
  bound,
  button,
  cautiousButton,
  fold,
  hint,
  inlineForm,
  labelled,
  part,
  select,
  textInput,
  ticked,
  unfolded,
  veil,
} from "../widgets.js";
import { byFolder, foldersOf, levelOf, placesOf } from "./folders.js";

const TURNS_A_DAY = 144;
const MOST_CHECKS = 12;
const NO_TIMER = { name: "", turns: "6" };
const newTimer = cell("new timer", NO_TIMER);

/** @param {Mirror} table */
export function exploring(table) {
  return Boolean(table.exploration) || foldersOf(table).length > 0;
}

/**
 * @param {Site} site
 * @param {boolean} [brief] For the compact bar.
 */
export function dungeonStrip(site, brief = false) {
  const { link } = site;
  const places = [...placesOf(link.mirror)];
  const { turn = 0, played = 0, timers = [] } = link.mirror.exploration ?? {};
  const next = () => link.request("pass_turns", { turns: 1 });
  return h(
    "section.vr-dungeon",
    { "aria-label": t("places.title") },
    h(
      "div",
      {},
      placeChoice(link),
      h("strong", { role: "status" }, t("turns.turn", { turn: turn % TURNS_A_DAY })),
      button(t("turns.next"), next),
      takeBack(link),
    ),
    played > 0 && hint(t("turns.played", { count: played - turn })),
    places.map(([folder, characters]) => room(site, folder, characters, places.length > 1)),
    timers.length > 0 && h("div.vr-timers", {}, timers.map(timer)),
    !brief &&
      h(
        "div.vr-bar",
        {},
        fold(unfolded("timers"), t("turns.timers"), () => timerList(link, timers)),
        exploring(link.mirror) && selfServe(link),
        keepLast(link),
      ),
  );
}

/** @param {Link} link */
function placeChoice(link) {
  const choices = foldersOf(link.mirror).map((value) => ({
    value,
    label: value.split("/").reverse().join(" · "),
  }));
  const oninput = (/** @type {Input} */ { currentTarget: box }) => {
    const folder = box.value;
    act(box.parentElement ?? box, () => link.request("enter", { folder }));
  };
  const properties = { blank: t("places.nowhere"), "aria-label": t("places.party"), oninput };
  return choices.length
    ? select(
        bound(link.mirror.exploration?.folder ?? "", () => {}),
        choices,
        properties,
      )
    : h("p");
}

/** @param {Link} link */
function selfServe(link) {
  const { folder = "", self_serve: on = false } = link.mirror.exploration ?? {};
  const oninput = (/** @type {Input} */ { currentTarget: box }) => {
    const request = { folder, characters: [], self_serve: box.checked };
    act(box, () => link.request("enter", request));
  };
  return ticked(
    t("tries.selfServe"),
    bound(on, () => {}),
    { oninput },
  );
}

/** @param {Link} link */
function takeBack(link) {
  const { turn = 0, played = 0, last_move: count = 0 } = link.mirror.exploration ?? {};
  const work = async () => {
    const { adjustment } = await link.request("take_back_turns", {
      played: Math.max(turn, played),
    });
    if (adjustment) throw new Error(t("error.actorElsewhere"));
  };
  return (
    count > 0 &&
    cautiousButton(count > 1 ? t("turns.backSeveral", { count }) : t("turns.back"), `${turn}`, work)
  );
}

/**
 * @param {Site} site
 * @param {string} folder
 * @param {string[]} present
 * @param {boolean} split
 */
function room(site, folder, present, split) {
  const table = site.link.mirror;
  const plans = folder ? (byFolder(table).get(folder) ?? []).filter(({ every }) => !every) : [];
  const picked = selected(site).filter((id) => !split || present.includes(id));
  const names = (/** @type {string[]} */ ids) => ids.map((id) => nameOf(table, id)).join(", ");
  const buttons = plans.slice(0, MOST_CHECKS).map((plan) => {
    // A token that happens to be selected must not turn a secret chance into its player's check.
    const alone = table.kind(plan.terms.kind)?.for_no_one && !plan.ask;
    const [characters, level] = [
      picked.length ? picked : present,
      alone ? "secret" : levelOf(plan, table),
    ];
    const title = [
      t(`level.${level}`),
      !alone && t("places.for", { names: names(characters) }),
      plan.note,
    ];
    const press = () =>
      fire(site, plan, alone ? [] : characters).catch((error) => {
        if (!alone || error.code !== "incomplete_sheet") throw error;
        return fire(site, plan, characters);
      });
    const marks = { key: plan.id, "data-used": plan.used, title: title.filter(Boolean).join("\n") };
    return button([plan.name, level === "secret" && veil("")], press, marks);
  });
  const more = plans.length - buttons.length;
  return h(
    "div.vr-room",
    { key: folder },
    split && hint(`${folder.split("/").at(-1) || t("places.nowhere")}: ${names(present)}`),
    buttons,
    more > 0 && hint(t("places.more", { more })),
  );
}

/** @param {P.TimerLeft} timer */
function timer({ id, name, turns, left }) {
  const style = { "--left": `${(100 * left) / turns}%` };
  const words = left ? t("turns.left", { name, left }) : t("turns.out", { name });
  return h("span.vr-timer", { key: id, style, "data-out": !left }, words);
}

/**
 * @param {Link} link
 * @param {P.TimerLeft[]} timers
 */
function timerList(link, timers) {
  const start = async () => {
    await link.request("put_timer", /** @type {never} */ (newTimer.get()));
    newTimer.set(NO_TIMER);
  };
  const rows = timers.map(({ id, name, turns }) =>
    h(
      "div.vr-bar",
      { key: id },
      h("p", {}, name),
      button(t("turns.again"), () => link.request("put_timer", { timer_id: id, name, turns }), {
        look: "quiet",
      }),
      button(t("common.remove"), () => link.request("delete_timer", { timer_id: id }), {
        look: "quiet",
      }),
    ),
  );
  const name = textInput(part(newTimer, "name"), { required: true, maxlength: 200 });
  return [
    rows,
    inlineForm(
      "timer",
      t("turns.start"),
      start,
      labelled(t("turns.name"), name, { name: "timer name" }),
      labelled(t("modifier.turns"), textInput(part(newTimer, "turns"), { required: true }), {
        name: "timer turns",
      }),
    ),
  ];
}

/** @param {Link} link */
function keepLast(link) {
  const plan = lastCall.get();
  const keep = async () => {
    if (plan)
      await link.request("put_prepared", { ...plan, folder: link.mirror.exploration?.folder });
    lastCall.step((now) => (now === plan ? undefined : now));
  };
  return plan && button(t("places.keepLast"), keep, { look: "quiet", title: plan.name });
}
