// A post is one card.
/** @import * as P from "#protocol" */
/** @import { Child } from "../dom.js" */
/** @import { Stage } from "../site.js" */
import { playerName } from "../cast.js";
import { h } from "../dom.js";
import { spelled, t } from "../strings.js";
import { badge } from "../widgets.js";
import { heading } from "./card.js";
import { emphasised } from "./emphasis.js";
import { portrait } from "./figures.js";

/**
 * @param {P.Post} post
 * @param {Stage} stage
 * @param {Child} [below]
 */
export function postCard(post, stage, below) {
  const { character, name, at } = post;
  const parts = post.parts.map((part, place) =>
    typeof part === "string" ? part : postRoll(part, isJudged(post, place)),
  );
  const names = post.to?.map((user) => playerName(stage.link.mirror, user)).join(", ");
  const whisper = post.private && (names ? t("card.whisperTo", { names }) : t("card.whisper"));
  const secluded = post.audience === "gm" && badge(whisper || t("card.toGm"));
  const face = portrait({ ...post, name: character || name }, stage);
  const player = character && h("span.vr-about", {}, ` ${name}`);
  return h(
    "article.vr-card",
    { key: post.id, "data-whisper": post.private },
    heading(face, character || name, "", at, [player, secluded]),
    h("p.vr-prose", {}, emphasised(parts)),
    below,
  );
}

/**
 * @param {P.Post} post
 * @param {number} place Of a roll.
 */
export function isJudged({ judged }, place) {
  return Boolean(judged?.[place]?.length);
}

/** @param {P.PostRoll} roll */
export function postRoll({ text, working, total, outcome }, judged = false) {
  const steps = working.split("~").map((part, place) => (place % 2 ? h("s", {}, part) : part));
  const verdict = outcome && ` ${spelled(outcome)}`;
  return h(
    "span.vr-roll",
    { "data-judged": judged, title: judged && t("judge.judged") },
    h("small", {}, text, ": ", steps, " = "),
    h("strong", {}, total, verdict),
  );
}
