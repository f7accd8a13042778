// The label, the narration for each outcome, and the GM's note.
/** @import * as P from "#protocol" */
/** @import { Site } from "../site.js" */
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
 * @param {Site} site
 * @param {P.Previewed} [previewed]
 */
export function wordsFold(site, previewed) {
  const [draft, table] = [draftOf(site), site.link.mirror];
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
      change(site, (old) => ({ ...old, narration: { ...old.narration, [id]: text } }));
    const placeholder = (previewed?.narration ?? usual)[id];
    const area = textArea(bound(draft.narration[id] ?? "", set), { placeholder });
    return labelled(label, area, { name: `call narration.${id}` });
  };
  const { search } = draft;
  const nothing = bound(search?.nothing ?? "", (nothing) => changeSearch(site, { nothing }));
  const placeholder = previewed?.narration[kind.outcomes.at(-1)?.value ?? ""];
  return fold(unfolded("call words"), [t("call.words"), filledIn(wordsFilled(site))], () => [
    labelled(t("call.label"), textInput(drafted(site, "label"), { maxlength: 200 }), {
      name: "call label",
    }),
    ticked(
      t("follows.isSearch"),
      bound(Boolean(search), (on) => changeSearch(site, on ? {} : undefined)),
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
    labelled(t("call.note"), textArea(drafted(site, "note"), { rows: 1 }), { name: "call note" }),
  ]);
}

/** @param {Site} site */
export function wordsFilled(site) {
  const { label, note, narration, search } = planOf(draftOf(site), site.link.mirror);
  return [label, note, search?.nothing, ...Object.values(narration)].filter(Boolean).length;
}
