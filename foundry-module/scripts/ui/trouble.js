// What went wrong at the last press. It shows beside its field, or else at the top.
/** @import { Cell } from "./state.js" */
import { Refusal } from "../link/link.js";
import { h } from "./dom.js";
import { explain, withinForm } from "./messages.js";
import { focusOn, named } from "./screen.js";
import { emptyCell } from "./state.js";
import { t } from "./strings.js";

/**
 * @typedef {object} Trouble
 * @property {string} message
 * @property {string} place The `data-place` of a panel or a chat card, or a field's `data-name`.
 * @property {boolean} offline
 */

/** @type {Cell<Trouble | undefined>} */
const trouble = emptyCell("trouble");

export const PANEL = "panel";

/**
 * @param {unknown} error
 * @param {string} [place]
 */
export function showTrouble(error, place = PANEL) {
  const offline = error instanceof Refusal && error.code === "offline";
  trouble.set({ message: explain(error), place, offline });
}

/** @param {(trouble: Trouble) => unknown} [over] */
export function endTrouble(over = () => true) {
  trouble.step((now) => (now && over(now) ? undefined : now));
}

/** @param {string} place */
export function troubleAt(place) {
  const now = trouble.get();
  return now?.place === place ? now.message : undefined;
}

/**
 * Do a control's work once at a time, and show what goes wrong.
 * @param {HTMLElement} control
 * @param {() => unknown} work
 */
export async function act(control, work) {
  if (control.ariaBusy) return;
  const root = /** @type {HTMLElement | null} */ (control.closest("[data-place]"));
  const form = /** @type {HTMLElement | null} */ (control.closest("[data-form]"))?.dataset.form;
  endTrouble();
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    const field = form && fieldNames(form, error).find((name) => named(root, name));
    showTrouble(error, field || root?.dataset.place);
    if (field) focusOn(field);
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * The names of the controls that an error could stand beside, the most exact first.
 * @param {string} form
 * @param {unknown} error
 */
export function fieldNames(form, error) {
  // A number that a sheet lacks may share its name with a term that is not at fault.
  if (!(error instanceof Refusal) || !error.field || error.code === "incomplete_sheet") return [];
  const parts = withinForm(error.field).split(".");
  return parts.map((_, cut) => `${form} ${parts.slice(0, parts.length - cut).join(".")}`);
}

/** @param {string} place */
export function troubleNotice(place) {
  const message = troubleAt(place);
  const close = { type: "button", "aria-label": t("common.close"), onclick: () => endTrouble() };
  return (
    message &&
    h(
      "div.vr-notice",
      { role: "alert" },
      h("p", {}, withCode(message)),
      h("button.vr-quiet", close, "×"),
    )
  );
}

/**
 * Text in which what is to be typed stands between backticks.
 * @param {string} text
 */
export function withCode(text) {
  return text.split("`").map((part, place) => (place % 2 ? h("code", {}, part) : part));
}
