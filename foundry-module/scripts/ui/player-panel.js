/** @import * as P from "#protocol" */
/** @import { Link } from "../link/link.js" */
/** @import { AnyCheck } from "../link/mirror.js" */
/** @import { Site, Stage } from "./site.js" */
import { chimeTick } from "./alerts.js";
import { publicCard } from "./cards/card.js";
import { bringToTop, feed } from "./cards/feed.js";
import { portrait } from "./cards/figures.js";
import { postCard } from "./cards/post.js";
import { ring } from "./cards/ring.js";
import { composer } from "./composer.js";
import { signOutButton } from "./connection.js";
import { h } from "./dom.js";
import { exportButtons } from "./export.js";
import { ownSheets } from "./own-sheet.js";
import { withElement } from "./screen.js";
import { plain, t } from "./strings.js";
import { currentTab, tabs } from "./tabs.js";
import { badge, button, fold, hint, unfolded } from "./widgets.js";

/** @param {Site} site */
export function playerPanel(site) {
  const panes = { play: () => play({ ...site, place: "recent" }), sheet: () => ownSheets(site) };
  const { list, pane } = tabs(panes, 0, chimeTick(site));
  const prompts = site.link.mirror.prompts.map((check) => prompt(check, site));
  return [list, h("div.vr-prompts", { "aria-live": "assertive" }, prompts), pane];
}

/** @param {Stage} stage */
function play(stage) {
  const { link } = stage;
  /** @param {AnyCheck} check */
  const picking = (check) =>
    "can_pick" in check &&
    ring(
      check,
      stage,
      whose(check, link).map(({ sheet }) => sheet),
    );
  const proposals = [...link.mirror.proposal.values()].map((each) => proposal(each, link));
  return h(
    "div.vr-page",
    {},
    composer(link),
    h("div.vr-stack", { "aria-live": "polite" }, proposals),
    h(
      "div",
      { "data-name": "results" },
      feed(stage, (checks) => publicCard(checks, stage, picking), postCard, t("feed.emptyPlayer")),
    ),
    fold(unfolded("export"), t("history.export"), () => exportButtons(link, "recap")),
    !stage.relayed && signOutButton(stage),
  );
}

/**
 * A player's view holds no character's id, so theirs is known only by its name.
 * @param {AnyCheck} check
 * @param {Link} link
 */
function whose({ name }, { mirror: { own } }) {
  const named = own.filter((character) => character.name === name);
  return named.length ? named : own;
}

/**
 * What the player could work out for themselves, from the label and their own sheet.
 * @param {AnyCheck} check
 * @param {Link} link
 */
function primeByLabel(check, link) {
  const [only, ...others] = whose(check, link);
  if (only?.name !== check.name || others.length) return undefined;
  const words = plain(check.label).split(/\P{L}+/u);
  const named = Object.entries(only.primes ?? {}).filter(([name]) => words.includes(plain(name)));
  return named.length === 1 ? named[0][1] : undefined;
}

/**
 * @param {AnyCheck} check
 * @param {Site} site
 */
function prompt(check, site) {
  const { id, name, label } = check;
  const prime = check.prime ?? primeByLabel(check, site.link);
  const roll = async () => {
    await site.link.request("roll", { check: id });
    currentTab.set("");
    bringToTop(check.group_id);
    withElement("results", (results) =>
      results.querySelector("article")?.scrollIntoView({ block: "nearest" }),
    );
  };
  return h(
    "div.vr-prompt",
    { key: id },
    portrait(check, site),
    h(
      "p",
      {},
      h(
        "small",
        {},
        name,
        " ",
        typeof prime === "boolean" && badge(t(prime ? "card.prime" : "card.notPrime")),
      ),
      h("strong", {}, label),
    ),
    button(t("prompt.roll"), roll, {
      look: "primary",
      "aria-label": t("prompt.rollFor", { name, label }),
    }),
  );
}

/**
 * @param {P.Proposal} proposal
 * @param {Link} link
 */
function proposal({ id, name, label, text, reply }, link) {
  const open = reply === undefined;
  const dismiss = () => link.request("dismiss", { proposal_id: id });
  const state = hint(open ? t("prompt.proposed") : t("prompt.declined", { reply: reply ?? "" }));
  const close = button(t(open ? "prompt.withdraw" : "common.close"), dismiss, { look: "quiet" });
  return h(
    "article.vr-card.vr-attention",
    { key: id },
    label && h("p", {}, h("strong", {}, label), link.mirror.own.length > 1 && ` · ${name}`),
    text && h("p.vr-prose", {}, text),
    h("div.vr-bar", {}, state, close),
  );
}
