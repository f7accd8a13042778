/** @import { Child, Children, Input, Properties, View } from "./dom.js" */
/** @import { Cell } from "./state.js" */
import { h } from "./dom.js";
import { focusOn, withElement } from "./screen.js";
import { cell, emptyCell } from "./state.js";
import { t } from "./strings.js";
import { act, endTrouble, troubleAt, withCode } from "./trouble.js";

const armed = cell("armed", "");
let lastId = 0;

/**
 * A button with other words is another button, so that a press never changes its meaning.
 * @param {Child} label
 * @param {() => unknown} work
 * @param {{look?: "primary" | "quiet" | "danger"} & Properties} [options]
 */
export function button(label, work, { look, ...properties } = {}) {
  const onclick = (/** @type {Input} */ event) => act(event.currentTarget, work);
  const key = typeof label === "string" ? label : undefined;
  return h(
    "button",
    { type: "button", class: look && `vr-${look}`, key, onclick, ...properties },
    label,
  );
}

/**
 * For what cannot be taken back: the first press asks, and the second does it.
 * @param {string} label
 * @param {string} subject What it would be done to.
 * @param {() => unknown} work
 */
export function cautiousButton(label, subject, work) {
  const name = `${label} ${subject}`;
  const sure = armed.get() === name;
  const press = () => {
    armed.set(sure ? "" : name);
    return sure && work();
  };
  const options = { look: /** @type {const} */ ("danger"), key: name, onblur: () => armed.set("") };
  return button(sure ? t("common.sure", { action: label }) : label, press, options);
}

/**
 * @param {string} label
 * @param {(text: string, name: string) => unknown} take
 * @param {() => void} [before] It may throw, so that no file is asked for.
 */
export function fileButton(label, take, before) {
  const onchange = async (/** @type {Input} */ { currentTarget: input }) => {
    const [file] = input.files ?? [];
    const text = await file?.text();
    input.value = ""; // Or the same file, once mended, would not count as a change.
    if (file) take(text, file.name);
  };
  const ask = () => {
    before?.();
    withElement(`file ${label}`, (input) => input.click());
  };
  const input = { type: "file", accept: ".toml,.txt", hidden: true, "data-name": `file ${label}` };
  return [button(label, ask), h("input", { ...input, onchange })];
}

/**
 * A form that Enter submits.
 * @param {string} name Its fields' names start with this.
 * @param {string} action The label of its button.
 * @param {() => unknown} work
 * @param {Children} children
 */
export function inlineForm(name, action, work, ...children) {
  const onsubmit = (/** @type {Input} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    act(event.currentTarget, work);
  };
  const submit = h("button", { type: "submit", key: action }, action);
  return h("form.vr-row", { key: name, "data-form": name, onsubmit }, children, submit);
}

/**
 * @param {Child} label
 * @param {View} control
 * @param {{name?: string, fault?: string | false, after?: Child}} [more] `name` is its form's
 *   and its field's, by which a refusal finds it. `fault` is what is wrong before any press.
 */
export function labelled(label, control, { name, fault, after } = {}) {
  const refusal = name && troubleAt(name);
  const message = refusal || fault;
  const marks = { "data-name": name, "aria-invalid": message ? "true" : undefined };
  return h(
    "div.vr-field",
    { key: name, ref: tie, oninput: () => endTrouble(({ place }) => place === name) },
    h("label", {}, label),
    { ...control, properties: { ...marks, ...control.properties } },
    message && h("p.vr-fault", { role: refusal ? "alert" : "status" }, withCode(message)),
    after,
  );
}

/** @param {HTMLElement} field */
function tie(field) {
  const [label, control] = field.children;
  control.id ||= uniqueId();
  label.setAttribute("for", control.id);
  const [fault, list] = [".vr-fault", "datalist"].map((part) => field.querySelector(part));
  if (fault) control.setAttribute("aria-describedby", (fault.id = `${control.id}-fault`));
  else control.removeAttribute("aria-describedby");
  if (list) control.setAttribute("list", (list.id = `${control.id}-list`));
}

function uniqueId() {
  return `vr-${++lastId}`;
}

/**
 * @template Value
 * @typedef {Pick<Cell<Value>, "get" | "set">} Bound A value that a control shows and changes.
 */

/**
 * @template Value
 * @param {Value} value
 * @param {(value: Value) => void} set
 * @returns {Bound<Value>}
 */
export function bound(value, set) {
  return { get: () => value, set };
}

/**
 * One property of a cell's value.
 * @template {object} Whole
 * @template {keyof Whole} Name
 * @param {Cell<Whole>} whole
 * @param {Name} name
 * @returns {Bound<Whole[Name]>}
 */
export function part(whole, name) {
  return bound(whole.get()[name], (value) => whole.step((old) => ({ ...old, [name]: value })));
}

/** @param {Bound<string>} text */
function typing({ get, set }) {
  return { value: get(), oninput: (/** @type {Input} */ event) => set(event.currentTarget.value) };
}

/**
 * @param {Bound<string>} text
 * @param {Properties} [properties]
 */
export function textInput(text, properties) {
  return h("input", { type: "text", autocomplete: "off", ...typing(text), ...properties });
}

/**
 * @param {Bound<string>} text
 * @param {Properties} [properties]
 */
export function textArea(text, properties) {
  return h("textarea", { rows: 2, ...typing(text), ...properties });
}

/**
 * @param {Bound<string>} chosen
 * @param {{value: string, label: string}[]} choices
 * @param {{blank?: string} & Properties} [options] `blank` labels a first option with no value.
 */
export function select(chosen, choices, { blank, ...properties } = {}) {
  const all = blank === undefined ? choices : [{ value: "", label: blank }, ...choices];
  const options = all.map(({ value, label }) => h("option", { value, key: value }, label));
  return h("select", { ...typing(chosen), ...properties }, options);
}

/**
 * @param {Child} label
 * @param {Bound<boolean>} on
 * @param {Properties} [properties]
 */
export function ticked(label, { get, set }, { key, ...properties } = {}) {
  const oninput = (/** @type {Input} */ event) => set(event.currentTarget.checked);
  const box = h("input", { type: "checkbox", checked: get(), oninput, ...properties });
  return h("label.vr-tick", { key }, box, h("span", {}, label));
}

/**
 * @param {string} name
 * @param {boolean} [initially]
 */
export function unfolded(name, initially = false) {
  return cell(`unfolded ${name}`, initially);
}

/**
 * @param {Cell<boolean>} open
 * @param {Child} summary
 * @param {() => Child} content Drawn only while it is open.
 * @param {string} [look]
 */
export function fold(open, summary, content, look = "vr-fold") {
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    open.step((was) => !was);
  };
  return h(
    `details.${look}`,
    { open: open.get() },
    h("summary", { onclick }, summary),
    open.get() && h("div.vr-stack", {}, content()),
  );
}

/**
 * @param {string} title
 * @param {Children} children
 */
export function section(title, ...children) {
  return h("section.vr-stack", { key: title }, h("h2", {}, title), children);
}

/** @param {Child} text */
export function hint(text) {
  return h("p.vr-hint", {}, text);
}

/** @param {Child} text */
export function warning(text) {
  return h("p.vr-warning", {}, text);
}

/** @param {Child} text Read out when it changes. */
export function status(text) {
  return h("span.vr-hint", { role: "status" }, text);
}

/**
 * @param {string} text
 * @param {Properties} [properties]
 */
export function badge(text, properties) {
  return h("span.vr-badge", properties, text);
}

/** @param {number} count Of the fields in a fold that hold something. */
export function filledIn(count) {
  return count > 0 && h("span.vr-count", {}, t("call.filledIn", { count }));
}

/** @param {string} [title] */
export function veil(title = t("call.secretField")) {
  return h("span.vr-veiled", { title });
}

/** @param {{label: string, value: Child}[]} pairs */
export function valueList(pairs) {
  const rows = pairs.map(({ label, value }) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value)),
  );
  return rows.length > 0 && h("dl.vr-values", {}, rows);
}

/**
 * A row whose name can be changed in place.
 * @param {string} subject
 * @param {string} name
 * @param {(name: string) => Promise<unknown>} save
 */
export function renaming(subject, name, save) {
  const form = `rename ${subject}`;
  /** @type {Cell<string | undefined>} */
  const text = emptyCell(form);
  const now = text.get();
  const start = () => {
    text.set(name);
    focusOn(`${form} name`, (box) => box.select());
  };
  const stop = () => {
    text.set(undefined);
    focusOn(form);
  };
  const box = textInput(bound(now ?? "", text.set), { required: true, maxlength: 200 });
  const field = labelled(t("common.newName", { name }), box, { name: `${form} name` });
  const submit = inlineForm(form, t("common.save"), () => save(`${now}`.trim()).then(stop), field);
  return {
    button: button(t("common.rename"), start, { look: "quiet", "data-name": form }),
    form: now !== undefined && {
      ...submit,
      children: [...submit.children, button(t("common.cancel"), stop)],
    },
  };
}
