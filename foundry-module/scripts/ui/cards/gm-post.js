/** @import * as P from "#protocol" */
/** @import { Stage } from "../site.js" */
import { judge } from "../call/actions.js";
import { h } from "../dom.js";
import { t } from "../strings.js";
import { button } from "../widgets.js";
import { isJudged, postCard } from "./post.js";

/**
 * @param {P.Post} post
 * @param {Stage} stage
 */
export function gmPost(post, stage) {
  const open = post.parts.some(
    (part, place) => typeof part !== "string" && !part.initiative && !isJudged(post, place),
  );
  const judging = button(t("judge.as"), () => judge(stage, post), { look: "quiet" });
  return postCard(post, stage, open && h("div.vr-row.vr-for-all", {}, judging));
}
