// What a call's checks come to. It counts only what the views hold, so it tells a player nothing.
/** @import * as P from "#protocol" */
/** @import { AnyCheck } from "../../link/mirror.js" */
import { spelled, t } from "../strings.js";

/** @typedef {P.OutcomeChoice["tone"]} Tone */

/** @param {Tone | null} [tone] */
export function passes(tone) {
  return tone === "good" || tone === "great";
}

/**
 * Its outcome in words, if the view holds one and the roll was judged.
 * @param {AnyCheck} check
 */
export function outcomeOf(check) {
  if (!("outcome" in check) || !check.outcome || check.outcome === "rolled") return undefined;
  return check.outcome_label ?? spelled(check.outcome);
}

/**
 * A player's view has no tone, but the two plain outcomes speak for themselves.
 * @param {AnyCheck} check
 * @returns {Tone | undefined}
 */
export function toneOf(check) {
  if (!("outcome" in check) || !outcomeOf(check)) return undefined;
  if (check.view === "gm") return check.tone ?? "mixed";
  return check.outcome === "success" ? "good" : check.outcome === "failure" ? "bad" : undefined;
}

/**
 * Those that stand and were judged, in two.
 * @template {AnyCheck} Check
 * @param {Check[]} checks
 */
export function sides(checks) {
  const judged = checks.filter((check) => check.status === "rolled" && outcomeOf(check));
  return {
    passed: judged.filter((check) => passes(toneOf(check))),
    failed: judged.filter((check) => !passes(toneOf(check))),
  };
}

/**
 * The most that can be said of a group, once all have rolled.
 * @param {AnyCheck[]} checks
 */
export function verdictOf(checks) {
  const { passed, failed } = sides(checks);
  const [some, all] = [passed.length, passed.length + failed.length];
  if (all < 2 || checks.some(({ status }) => status === "waiting")) return undefined;
  if (some === all || !some) return some ? "all" : "none";
  return some * 2 > all ? "most" : some * 2 === all ? "half" : "any";
}

/**
 * Such as "2 of 3 rolled · Success: 2".
 * @param {AnyCheck[]} checks
 */
export function tallyOf(checks) {
  const [rolled, waiting] = ["rolled", "waiting"].map((wanted) =>
    checks.filter(({ status }) => status === wanted),
  );
  if (checks.length === 1) {
    const [only] = checks;
    if (only.status !== "rolled") return t(`status.${only.status}`);
    return [outcomeOf(only), "total" in only && only.total]
      .filter((part) => part || part === 0)
      .join(", ");
  }
  /** @type {Map<string, number>} */
  const counts = new Map();
  const { passed, failed } = sides(checks);
  for (const outcome of [...passed, ...failed].flatMap((check) => outcomeOf(check) ?? [])) {
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  }
  const progress = { rolled: rolled.length, all: rolled.length + waiting.length };
  const parts = [...counts].map(([outcome, count]) => `${outcome}: ${count}`);
  return [...(waiting.length ? [t("feed.rolled", progress)] : []), ...parts].join(" · ");
}
