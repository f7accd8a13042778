// Lists of cards that keep up with the bridge: the recent ones, and what History has found.
/** @import * as P from "#protocol" */
/** @import { Link } from "../../link/link.js" */
/** @import { AnyCheck, Entry } from "../../link/mirror.js" */
/** @import { Child } from "../dom.js" */
/** @import { Stage } from "../site.js" */
/** @import { Cell } from "../state.js" */
/** @import { Call } from "./calls.js" */
import { answerTo } from "../answers.js";
import { h } from "../dom.js";
import { explain } from "../messages.js";
import { cell } from "../state.js";
import { t } from "../strings.js";
import { button, hint } from "../widgets.js";
import { callIdOf, hearing, paging, raising, replacing } from "./calls.js";

const PAGE = 30;
const MOST_HEARD = 60;

/**
 * @typedef {Omit<P.History, "type" | "id">} Query
 * @typedef {object} Feed
 * @property {Call[]} calls
 * @property {Query} [query] Unset, it shows everything, as it happens.
 * @property {{id: string, at: number}} [last] The oldest entry fetched, if there are older.
 * @property {number} heard How many cards have come since the first page.
 * @property {number} round It is fetched again when this changes.
 */

const NAMES = ["recent", "history"];
/** @type {Feed} */
const EMPTY = { calls: [], heard: 0, round: 0 };

/**
 * @param {string} name
 * @returns {Cell<Feed>}
 */
function held(name) {
  return cell(`feed ${name}`, EMPTY);
}

/** @param {Link} link */
export function followFeeds(link) {
  for (const name of NAMES) {
    link.mirror.on("state", () => held(name).step(again));
    link.mirror.on("entry", (entry) => hear(link, name, entry));
  }
}

/** @param {Link} link */
export function recentCalls(link) {
  return fetched(link, "recent").calls;
}

/** @param {string} id Of a call. */
export function bringToTop(id) {
  held("recent").step((feed) => ({ ...feed, calls: raising(feed.calls, id) }));
}

/**
 * @param {Stage} stage Its `place` names the feed.
 * @param {(checks: AnyCheck[], whole: boolean) => Child} card
 * @param {(post: P.Post, stage: Stage) => Child} postCard
 * @param {string} empty What to say when there is nothing.
 * @param {Query} [query]
 */
export function feed(stage, card, postCard, empty, query) {
  const { link, place } = stage;
  const { calls, last, query: shown, answer } = fetched(link, place, query);
  const cards = calls.map(({ entries: [first], entries }) =>
    first.view === "post"
      ? postCard(first, stage)
      : card(
          entries.filter((e) => e.view !== "post"),
          !shown,
        ),
  );
  const foot = answer?.error
    ? [hint(explain(answer.error)), button(t("common.retry"), () => held(place).step(again))]
    : [
        last && button(t("feed.older"), () => fetchPage(link, place, shown, last.id)),
        !calls.length && hint(!answer ? t("common.loading") : shown ? t("feed.noMatch") : empty),
      ];
  return h("div.vr-feed", {}, h("div.vr-stack", {}, cards), h("div.vr-foot", {}, foot));
}

/** @param {Feed} feed */
function again(feed) {
  return { ...feed, heard: 0, round: feed.round + 1 };
}

/**
 * @param {Link} link
 * @param {string} name
 * @param {Query} [query]
 */
function fetched(link, name, query) {
  const feed = held(name).get();
  const answer = answerTo(`feed ${name}`, [query, feed.round], () => fetchPage(link, name, query));
  return { ...feed, answer };
}

/**
 * @param {Link} link
 * @param {string} name
 * @param {Query} [query]
 * @param {string} [before] Add the page after this entry, keeping those already shown.
 */
async function fetchPage(link, name, query, before) {
  const page = await link.request("history", { limit: PAGE, posts: true, before, ...query });
  if (before && held(name).get().last?.id !== before) return;
  const entries = [...page.checks, ...(page.posts ?? [])];
  const last = entries.find(({ id }) => id === page.next_id);
  const waiting = query || before ? [] : [...link.mirror.waiting.values()].reverse();
  held(name).step((old) => {
    const calls = paging(before ? old.calls : [], [...entries, ...waiting]);
    return { ...old, calls, query, last };
  });
  for (const call of held(name).get().calls) complete(link, name, call);
}

/**
 * @param {Link} link
 * @param {string} name
 * @param {Entry} entry
 */
function hear(link, name, entry) {
  const old = held(name).get();
  const calls = hearing(old.calls, entry, !old.query);
  const heard = old.heard + calls.length - old.calls.length;
  held(name).set(heard > MOST_HEARD ? again({ ...old, calls }) : { ...old, calls, heard });
  if (heard > old.heard) complete(link, name, { id: callIdOf(entry), entries: [entry] });
}

/**
 * A page can end in the middle of a call, and a GM's tally must count all of it.
 * @param {Link} link
 * @param {string} name
 * @param {Call} call
 */
function complete(link, name, { id, entries: [first] }) {
  const { last, query } = held(name).get();
  if (first.view !== "gm" || query || !last || first.at > last.at) return;
  link.request("look", { check: first.id, call: true }).then(
    ({ checks: entries }) =>
      held(name).step((old) =>
        old.query ? old : { ...old, calls: replacing(old.calls, { id, entries }) },
      ),
    () => {}, // The feed is fetched again when the bridge is back.
  );
}
