import { cell } from "../state.js";
import { t } from "../strings.js";
import { status } from "../widgets.js";
import { afterSaving, showing, touching, UNTOUCHED } from "./edit.js";

/**
 * The state of a form that changes something of the bridge's, and is saved with a button.
 * @param {string} name
 * @param {object} current
 */
export function editing(name, current) {
  const [held, saved] = [cell(`edit of ${name}`, UNTOUCHED), cell(`saved ${name}`, false)];
  const edit = held.get();
  return {
    edit,
    typed: showing(edit, current),
    state: status(edit !== UNTOUCHED ? t("sheet.unsaved") : saved.get() && t("common.saved")),
    /** @type {(field: string, value: unknown) => void} */
    change: (field, value) => held.step((old) => touching(old, current, field, value)),
    /** @param {Promise<unknown>} request */
    async saving(request) {
      await request;
      held.step((now) => afterSaving(now, edit));
      saved.set(true);
    },
  };
}
