// The label, the narration for each outcome, and the GM's note.
/** @import * as P from "#protocol" */
/** @import { Host } from "../host.js" */
import { t } from "../strings.js";
import { bound, filledIn, fold, labelled, textArea, textInput, unfolded } from "../widgets.js";
import { change, drafted, draftOf } from "./actions.js";
import { kindOf } from "./draft.js";
import { planOf } from "./request.js";

/**
 * @param {Host} host
 * @param {P.Previewed} [previewed]
 */
export function wordsFold(host, previewed) {
  const [draft, table] = [draftOf(host), host.link.mirror];
  const kind = kindOf(draft, table);
  const { narration } = planOf(draft, table);
  // Each blank box shows what players would read in its place, if that is known.
  const usual = Object.keys(narration).length ? {} : (kind.worded ?? kind.narration);
  /**
   * @param {string} label
   * @param {string} id
   */
  const box = (label, id) => {
    const set = (/** @type {string} */ text) =>
      change(host, (old) => ({ ...old, narration: { ...old.narration, [id]: text } }));
    const placeholder = (previewed?.narration ?? usual)[id];
    const area = textArea(bound(draft.narration[id] ?? "", set), { placeholder });
    return labelled(label, area, { name: `call narration.${id}` });
  };
  return fold(unfolded("call words"), [t("call.words"), filledIn(wordsFilled(host))], () => [
    labelled(t("call.label"), textInput(drafted(host, "label"), { maxlength: 200 }), {
      name: "call label",
    }),
    box(t("call.anyWords"), "any"),
    kind.outcomes.map(({ value, label }) => box(t("call.narrationFor", { outcome: label }), value)),
    labelled(t("call.note"), textArea(drafted(host, "note"), { rows: 1 }), { name: "call note" }),
  ]);
}

/** @param {Host} host */
export function wordsFilled(host) {
  const { label, note, narration } = planOf(draftOf(host), host.link.mirror);
  return [label, note, ...Object.values(narration)].filter(Boolean).length;
}
