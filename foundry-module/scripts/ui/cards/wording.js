// A check can have a card in the feed, in History and in chat at once. Its narration boxes all
// show one cell, so whichever button is pressed sends what is on screen.
/** @import * as P from "#protocol" */
/** @import { Link } from "../../link/link.js" */
/** @import { Cell } from "../state.js" */
import { emptyCell } from "../state.js";
import { t } from "../strings.js";
import { bound, textArea } from "../widgets.js";

/** @typedef {Partial<Pick<P.Disclose, "disclosure" | "audience">>} Reach */

/**
 * @param {P.Check} check
 * @returns {Cell<string | undefined>} What is typed and not yet sent.
 */
function typed({ id }) {
  return emptyCell(`words of ${id}`);
}

/**
 * @param {P.Check} check
 * @param {import("../dom.js").Properties} [properties]
 */
export function narrationBox(check, properties) {
  return textArea(bound(typed(check).get() ?? check.narration ?? "", typed(check).set), properties);
}

/**
 * Send a request for each check, with the words in its box. If one is blank none is sent, since
 * the bridge would take that for "keep the old words".
 * @param {P.Check[]} checks
 * @param {(check: P.Check, words: string) => Promise<unknown>} send
 */
export function withWords(checks, send) {
  const words = checks.map((check) => typed(check).get() ?? check.narration ?? "");
  const blank = checks.find((_, place) => !words[place].trim());
  if (blank) throw new Error(t("card.noWords", { name: blank.name }));
  return Promise.all(
    checks.map(async (check, place) => {
      await send(check, words[place]);
      typed(check).step((now) => (now === words[place] ? undefined : now));
    }),
  );
}

/**
 * @param {Link} link
 * @param {P.Check[]} checks
 * @param {(check: P.Check) => Reach} [to]
 */
export function tell(link, checks, to) {
  return withWords(checks, (check, narration) => {
    const { id, disclosure, audience } = check;
    return link.request("disclose", { check: id, disclosure, audience, narration, ...to?.(check) });
  });
}
