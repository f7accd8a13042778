// Each character's odds, and the card that players would get.
/** @import * as P from "#protocol" */
/** @import { Site } from "../site.js" */
import { Refusal } from "../../link/link.js";
import { answerTo } from "../answers.js";
import { publicCard } from "../cards/card.js";
import { castOf, nameOf } from "../cast.js";
import { h } from "../dom.js";
import { explain } from "../messages.js";
import { cell } from "../state.js";
import { t } from "../strings.js";
import { withCode } from "../trouble.js";
import { bound, button, hint, select, veil } from "../widgets.js";
import { caller, draftOf } from "./actions.js";
import { kindOf } from "./draft.js";
import { legend, oddsRow } from "./odds.js";
import { callOf, obstacleOf, sighted, usuallyAsks } from "./request.js";

/** @typedef {{obstacle?: Refusal, error?: unknown, previewed?: P.Previewed}} Forecast */

const chosen = cell("outcome previewed", "");

/**
 * @param {Site} site
 * @returns {Forecast}
 */
export function forecastOf(site) {
  const { link } = site;
  const draft = draftOf(site);
  const obstacle = obstacleOf(draft, link.mirror);
  if (obstacle) return { obstacle };
  const call = { ...sighted(callOf(draft, link.mirror), site), dice: undefined };
  const ask = async () => ({
    kind: call.terms.kind,
    previewed: await link.request("preview", call),
  });
  const answer = answerTo("preview", [call, link.mirror.revision], ask);
  // An earlier answer stands in while the next is on its way, but not one for another kind.
  const previewed = answer?.value?.kind === call.terms.kind ? answer.value.previewed : undefined;
  return { error: answer?.error, previewed };
}

/**
 * What is in the way, with an offer to go on without those who cannot try.
 * @param {Site} site
 * @param {Forecast} forecast
 */
export function hindrance(site, { obstacle, error }) {
  if (obstacle) return h("p.vr-hint", { role: "status" }, obstacle.message);
  if (!error) return undefined;
  const [draft, table] = [draftOf(site), site.link.mirror];
  const unable = error instanceof Refusal ? error.unable : [];
  const able = castOf(table, draft.characters).filter(({ id }) => !unable.includes(id));
  const [ask, call] = [usuallyAsks(draft, table, unable), caller(site, draft, unable)];
  const offer = t(ask ? "call.askAble" : "call.rollAble", { count: able.length });
  return [
    h("p.vr-warning", { role: "status" }, withCode(explain(error))),
    unable.length > 0 &&
      able.length > 0 &&
      h(
        "div",
        {},
        button(offer, () => call(ask)),
      ),
  ];
}

/**
 * @param {Site} site
 * @param {P.Previewed} previewed
 */
export function oddsRows(site, { odds, disclosures }) {
  const table = site.link.mirror;
  const { outcomes } = kindOf(draftOf(site), table);
  const rows = Object.entries(outcomes.length > 1 ? odds : {}).map(([id, chances]) => {
    const secret = disclosures[id] === "secret" && veil(t("level.secret"));
    return oddsRow([id ? nameOf(table, id) : t("call.noOne"), secret], chances, outcomes);
  });
  return [rows, outcomes.length > 2 && legend(outcomes)];
}

/**
 * @param {Site} site
 * @param {P.Previewed} previewed
 */
export function preview(site, { views }) {
  const possible = kindOf(draftOf(site), site.link.mirror).outcomes.filter(
    ({ value }) => value in views,
  );
  const outcome =
    possible.find(({ value }) => value === chosen.get()) ??
    possible.find(({ tone }) => tone === "good") ??
    possible.at(0);
  const choice = select(bound(outcome?.value ?? "", chosen.set), possible, {
    "aria-label": t("call.previewOutcome"),
  });
  return h(
    "section.vr-stack.vr-tight",
    {},
    h("div.vr-bar", {}, h("h2", {}, t("call.preview")), possible.length > 1 && choice),
    outcome
      ? publicCard([{ ...views[outcome.value], id: "preview", group_id: "preview" }], {
          ...site,
          place: "form",
        })
      : h("div.vr-card", {}, hint(t("call.nothingShown"))),
  );
}
