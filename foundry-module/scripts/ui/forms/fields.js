// Forms, drawn from the bridge's catalogue.
/** @import * as P from "#protocol" */
/** @import { Mirror } from "../../link/mirror.js" */
/** @import { Child, Input, View } from "../dom.js" */
/** @import { Row } from "./values.js" */
import { asChoices, castOf, nameOf, suggestions, weaponChoices } from "../cast.js";
import { h } from "../dom.js";
import { explain } from "../messages.js";
import { focusOn } from "../screen.js";
import { t } from "../strings.js";
import { endTrouble, fieldNames, troubleAt, withCode } from "../trouble.js";
import { bound, button, hint, labelled, select, textInput, ticked, veil } from "../widgets.js";
import { at, isMap, keyFields, listOf, rowsOf } from "./values.js";

/**
 * @typedef {object} Form
 * @property {string} name As in the `data-form` around it.
 * @property {Mirror} table
 * @property {object} typed
 * @property {(name: string, value: unknown) => void} change
 * @property {object} [beneath] What holds where a field is left blank.
 * @property {string[]} [characters] Those in the call.
 * @property {unknown} [error] What the bridge says of it as it stands.
 *
 * @typedef {object} Slot One field's place in a form.
 * @property {Form} form
 * @property {string} path
 * @property {unknown} value
 * @property {unknown} under
 * @property {(value: unknown) => void} set
 */

/**
 * @param {P.Field[]} fields
 * @param {Form} form
 */
export function grid(fields, form) {
  const controls = fields.map((field) => {
    const { name = "" } = field;
    const [value, under] = [form.typed, form.beneath].map((from) => at(from, name));
    return control(field, { form, path: name, value, under, set: (now) => form.change(name, now) });
  });
  return controls.length > 0 && h("div.vr-grid", {}, controls);
}

/**
 * Whether the form's error is shown beside one of these.
 * @param {P.Field[]} fields
 * @param {Form} form
 */
export function showsError(fields, form) {
  const names = fieldNames(form.name, form.error);
  return fields.some(({ name }) => names.includes(`${form.name} ${name}`));
}

/**
 * @param {P.Field} field
 * @param {Slot} slot
 * @returns {View}
 */
function control(field, slot) {
  switch (field.widget) {
    case "switch":
      return ticked(caption(field), bound(Boolean(slot.value ?? field.default), slot.set), {
        key: slot.path,
      });
    case "choice":
    case "character":
      return choice(field, slot);
    case "weapon":
      return weapon(field, slot);
    case "group":
      return parts(field, field.parts ?? [], slot);
    case "choices":
      return choices(field, slot);
    case "characters":
      return characters(field, slot);
    case "slider":
      return slider(field, slot);
    case "per_character": {
      const { table, characters = [] } = slot.form;
      return parts(field, keyFields(field, asChoices(table, castOf(table, characters))), slot);
    }
    case "map":
      return field.choices
        ? parts(field, keyFields(field, field.choices), slot)
        : freeMap(field, slot);
    default:
      return text(field, slot);
  }
}

/** @param {P.Field} field */
function caption({ label, secret }) {
  return [label, secret && veil()];
}

/** @param {Slot} slot */
function marks({ form, path }) {
  const name = `${form.name} ${path}`;
  return { name, fault: fieldNames(form.name, form.error)[0] === name && explain(form.error) };
}

/**
 * @param {P.Field} field
 * @param {Slot} slot
 * @param {Child[]} children
 */
function group(field, slot, ...children) {
  const { name, fault } = marks(slot);
  const refusal = troubleAt(name);
  const properties = {
    key: name,
    tabindex: -1,
    "data-name": name,
    oninput: () => endTrouble(({ place }) => place === name),
  };
  const message = refusal || fault;
  return h(
    "fieldset.vr-wide",
    properties,
    h("legend", {}, caption(field)),
    children,
    message && h("p.vr-fault", { role: refusal ? "alert" : "status" }, withCode(message)),
  );
}

/**
 * @param {P.Field} field
 * @param {Slot} slot
 */
function text(field, slot) {
  const { form, value, under, set } = slot;
  const source = field.widget === "text" && field.suggest;
  const likely = source && [
    ...(field.choices ?? []).map(({ label }) => label),
    ...suggestions(form.table, source, form.characters),
  ];
  const after =
    likely &&
    h(
      "datalist",
      {},
      likely.map((value) => h("option", { value })),
    );
  const placeholder = `${under ?? field.default ?? ""}`;
  const input = textInput(bound(`${value ?? ""}`, set), { placeholder });
  return labelled(caption(field), input, { ...marks(slot), after });
}

/**
 * @param {P.Field} field
 * @param {Slot} slot
 */
function choice(field, slot) {
  const all = field.choices ?? asChoices(slot.form.table);
  const chosen = `${slot.value ?? field.default ?? ""}`;
  const blank = field.default ? undefined : (all.find((c) => c.value === slot.under)?.label ?? "—");
  // Were a deleted opponent dropped, the check would roll without its numbers.
  const gone = chosen && !all.some(({ value }) => value === chosen);
  const listed = gone ? [...all, { value: chosen, label: t("form.gone") }] : all;
  return labelled(caption(field), select(bound(chosen, slot.set), listed, { blank }), marks(slot));
}

/**
 * @param {P.Field} field
 * @param {Slot} slot
 */
function weapon(field, slot) {
  const chosen = `${slot.value ?? ""}`;
  const listed = weaponChoices(slot.form.table, slot.form.characters ?? [], chosen);
  const stated = at(slot.form.typed, "damage") || at(slot.form.typed, "strike_chance");
  const blank = listed.length && !stated ? t("fight.firstWeapon") : "—";
  return labelled(caption(field), select(bound(chosen, slot.set), listed, { blank }), marks(slot));
}

/**
 * @param {P.Field} field
 * @param {Slot} slot
 */
function choices(field, slot) {
  const ticks = listOf(slot.value ?? slot.under);
  const boxes = (field.choices ?? []).map(({ value, label }) => {
    const others = ticks.filter((tick) => tick !== value);
    const set = (/** @type {boolean} */ on) => slot.set(on ? [...others, value] : others);
    return ticked(label, bound(ticks.includes(value), set), { key: value });
  });
  return group(field, slot, h("div.vr-row", {}, boxes));
}

/**
 * @param {P.Field} field
 * @param {Slot} slot
 */
function characters(field, slot) {
  const { table, characters: called = [], typed: terms } = slot.form;
  const picked = listOf(slot.value);
  const taken = [...picked, ...called, ...Object.values(terms)];
  const chips = picked.map((id) => {
    const name = nameOf(table, id);
    const drop = () => slot.set(picked.filter((other) => other !== id));
    const properties = { class: "vr-chip", key: id, "aria-label": t("form.drop", { name }) };
    return button(`${name} ×`, drop, properties);
  });
  const adding = select(
    bound("", (id) => slot.set([...picked, id])),
    asChoices(table).filter(({ value }) => !taken.includes(value)),
    { blank: t("form.addOne") },
  );
  const after = h("div.vr-chips", {}, chips);
  return labelled(caption(field), adding, { ...marks(slot), after });
}

/**
 * @param {P.Field} field
 * @param {Slot} slot
 */
function slider(field, slot) {
  const range = h("input", {
    type: "range",
    min: 0,
    max: 20,
    value: `${Number(slot.value) || 0}`,
    "aria-label": t("call.slider", { field: field.label ?? "" }),
    oninput: (/** @type {Input} */ event) => slot.set(event.currentTarget.value),
  });
  const presets = (field.choices ?? []).map(({ value, label }) =>
    button(label, () => slot.set(value), { look: "quiet" }),
  );
  return h(
    "div.vr-slider.vr-wide",
    { key: slot.path },
    text(field, slot),
    range,
    h("div", {}, presets),
  );
}

/**
 * @param {P.Field} field
 * @param {P.Field[]} fields
 * @param {Slot} slot
 */
function parts(field, fields, slot) {
  const controls = fields.map((inner) =>
    control(inner, {
      form: slot.form,
      path: `${slot.path}.${inner.name}`,
      value: at(slot.value, inner.name),
      under: at(slot.under, inner.name),
      set: (value) => slot.set({ ...Object(slot.value), [inner.name ?? ""]: value }),
    }),
  );
  return group(field, slot, h("div.vr-grid.vr-compact", {}, controls));
}

/**
 * @param {P.Field} field
 * @param {Slot} slot
 */
function freeMap(field, slot) {
  const rows = rowsOf(slot.value);
  const prefix = `${slot.form.name} ${slot.path}`;
  /** @param {Row} row */
  const line = (row) => {
    /** @param {Partial<Row>} change */
    const set = (change) =>
      slot.set(rows.map((old) => (old === row ? { ...row, ...change } : old)));
    const remove = () => {
      slot.set(rows.filter((old) => old !== row));
      focusOn(`${prefix} add`);
    };
    const name = textInput(bound(row.name, (name) => set({ name })));
    const value = control(
      { widget: "number", ...field.of, label: t("form.value") },
      {
        form: slot.form,
        path: `${slot.path}.${row.name.trim()}`,
        value: row.value,
        under: undefined,
        set: (value) => set({ value }),
      },
    );
    return h(
      "div.vr-row.vr-pair",
      { key: row.id },
      labelled(t("form.name"), name, { name: `${prefix} row ${row.id}` }),
      { ...value, properties: { ...value.properties, key: "value" } },
      button("×", remove, { look: "quiet", "aria-label": t("common.remove") }),
    );
  };
  const add = () => {
    const id = Math.max(-1, ...rows.map((row) => row.id)) + 1;
    slot.set([...rows, { id, name: "" }]);
    focusOn(`${prefix} row ${id}`);
  };
  const synced = Object.entries(slot.under ?? {}).map(([name, value]) =>
    isMap(value) ? `${name} ${at(value, "damage") ?? ""}`.trim() : `${name} ${value}`,
  );
  return group(
    field,
    slot,
    synced.length > 0 && hint(t("form.synced", { values: synced.join(", ") })),
    h("div.vr-stack", {}, rows.map(line)),
    button(t("form.addRow"), add, { look: "quiet", "data-name": `${prefix} add` }),
  );
}
