// The label, the narration for each outcome, and the GM's note.
/** @import * as P from "#protocol" */
/** @import { Host } from "../host.js" */
import { t } from "../strings.js";
import {
  bound,
  filledIn,
  fold,
  labelled,
  textArea,
  textInput,
  ticked,
  unfolded,
} from "../widgets.js";
import { change, drafted, draftOf } from "./actions.js";
import { changeSearch } from "./consequences.js";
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
  const { search } = draft;
  const nothing = bound(search?.nothing ?? "", (nothing) => changeSearch(host, { nothing }));
  const placeholder = previewed?.narration[kind.outcomes.at(-1)?.value ?? ""];
  return fold(unfolded("call words"), [t("call.words"), filledIn(wordsFilled(host))], () => [
    labelled(t("call.label"), textInput(drafted(host, "label"), { maxlength: 200 }), {
      name: "call label",
    }),
    ticked(
      t("follows.isSearch"),
      bound(Boolean(search), (on) => changeSearch(host, on ? {} : undefined)),
    ),
    search &&
      labelled(t("follows.nothing"), textArea(nothing, { placeholder }), {
        name: "call search.nothing",
      }),
    !search && box(t("call.anyWords"), "any"),
    !search &&
      kind.outcomes.map(({ value, label }) =>
        box(t("call.narrationFor", { outcome: label }), value),
      ),
    labelled(t("call.note"), textArea(drafted(host, "note"), { rows: 1 }), { name: "call note" }),
  ]);
}

/** @param {Host} host */
export function wordsFilled(host) {
  const { label, note, narration, search } = planOf(draftOf(host), host.link.mirror);
  return [label, note, search?.nothing, ...Object.values(narration)].filter(Boolean).length;
}
