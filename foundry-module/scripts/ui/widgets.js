/** @import { Child } from "./dom.js" */
import { Refusal } from "../link/link.js";
import { h, uniqueId } from "./dom.js";
import { t } from "./strings.js";

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Refusal && error.code === "offline") return t("error.offline");
  if (error instanceof Refusal && error.code === "oversized") return t("error.oversized");
  return error instanceof Error ? error.message : `${error}`;
}

/**
 * The bridge puts field names between backticks. One in brackets is a hint for programs alone.
 * @param {unknown} error
 */
export function explained(error) {
  return explain(error)
    .replace(/ \(`\w+`\)/g, "")
    .split("`")
    .map((part, place) => (place % 2 ? h("code", {}, part) : part));
}

/**
 * Show a message at the top of the panel or chat card that `root` is, until the next action.
 * @param {Element | null} root
 * @param {Child[]} [message]
 */
export function notify(root, message) {
  root?.querySelector(":scope > .vr-notice")?.remove();
  if (!message) return;
  const close = { type: "button", "aria-label": t("common.close"), onclick: () => notify(root) };
  const notice = h(
    "div.vr-notice",
    { role: "alert" },
    h("p", {}, message),
    h("button.vr-quiet", close, "×"),
  );
  root?.prepend(notice);
}

/**
 * Do a control's work once at a time, and show what goes wrong.
 * @param {HTMLElement} control
 * @param {() => unknown} work
 */
async function act(control, work) {
  if (control.ariaBusy) return;
  const root = control.closest(".veilroll");
  notify(root);
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    notify(root, explained(error));
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} work
 * @param {{look?: "primary" | "quiet" | "danger"} & Record<string, string | boolean | undefined>} [options]
 */
export function button(label, work, { look, ...attributes } = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  if (look) element.classList.add(`vr-${look}`);
  element.addEventListener("click", () => act(element, work));
  return element;
}

/**
 * For what cannot be taken back: the first press asks, and the second does it.
 * @param {string} label
 * @param {() => unknown} work
 */
export function cautiousButton(label, work) {
  const sure = t("common.sure", { action: label });
  const element = button(
    label,
    () => (element.textContent === sure ? work() : (element.textContent = sure)),
    { look: "danger" },
  );
  element.addEventListener("blur", () => (element.textContent = label));
  return element;
}

/**
 * A form that Enter submits.
 * @param {string} action The label of its button.
 * @param {() => unknown} work
 * @param {(Child | Child[])[]} children
 */
export function inlineForm(action, work, ...children) {
  const form = h("form.vr-row", {}, ...children, h("button", { type: "submit" }, action));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    act(form, work);
  });
  return form;
}

/**
 * @param {Child | Child[]} label
 * @param {HTMLElement} control
 */
export function labelled(label, control) {
  control.id ||= uniqueId();
  return h("div.vr-field", {}, h("label", { for: control.id }, label), control);
}

/**
 * @param {Child | Child[]} label
 * @param {HTMLInputElement} box
 */
export function ticked(label, box) {
  return h("label.vr-tick", {}, box, h("span", {}, label));
}

/** @param {Record<string, string | number | null | undefined>} [attributes] */
export function textInput(attributes) {
  return h("input", { type: "text", autocomplete: "off", ...attributes });
}

/**
 * @param {{value: string, label: string}[]} choices
 * @param {unknown} [chosen]
 * @param {string} [blank] The label of a first option with no value.
 */
export function options(choices, chosen, blank) {
  const all = blank === undefined ? choices : [{ value: "", label: blank }, ...choices];
  return all.map(({ value, label }) => h("option", { value, selected: value === chosen }, label));
}

/**
 * @param {Child | Child[]} summary
 * @param {Parameters<typeof h>[1]} attributes
 * @param {(Child | Child[])[]} children
 */
export function fold(summary, attributes, ...children) {
  return h(
    "details.vr-fold",
    attributes,
    h("summary", {}, summary),
    h("div.vr-stack", {}, ...children),
  );
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function section(title, ...children) {
  return h("section.vr-stack", {}, h("h2", {}, title), ...children);
}

/** @param {Child | Child[]} text */
export function hint(text) {
  return h("p.vr-hint", {}, text);
}

/** @param {{label: string, value: Child}[]} pairs */
export function valueList(pairs) {
  const rows = pairs.map(({ label, value }) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value)),
  );
  return h("dl.vr-values", {}, rows);
}

/**
 * A text to copy. It is blurred until wanted, since GMs stream their screens.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const input = textInput({ value: text, readonly: "", class: "vr-blurred" });
  const copy = button(t("common.copy"), () => {
    input.select();
    // `navigator.clipboard` is missing on plain-http pages.
    if (input.ownerDocument.execCommand("copy")) copy.textContent = t("common.copied");
    copy.focus();
  });
  return h("div.vr-row", {}, labelled(label, input), copy);
}
