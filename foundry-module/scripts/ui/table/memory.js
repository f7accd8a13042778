// Game time, attunements, spent tries and NPC reactions.
/** @import * as P from "#protocol" */
/** @import { Link } from "../../link/link.js" */
/** @import { Values } from "../forms/values.js" */
/** @import { Cell } from "../state.js" */
import { nameOf } from "../cast.js";
import { h } from "../dom.js";
import { grid } from "../forms/fields.js";
import { lacking, same, valuesOf } from "../forms/values.js";
import { withElement } from "../screen.js";
import { cell } from "../state.js";
import { t } from "../strings.js";
import {
  bound,
  button,
  cautiousButton,
  hint,
  inlineForm,
  labelled,
  section,
  select,
} from "../widgets.js";

const fact = cell("fact", /** @type {Values} */ ({}));
const replaces = cell("fact replaced", "");
const attempt = cell("attunement", /** @type {Values} */ ({}));

/** @param {Link} link */
export function memoryTab(link) {
  const table = link.mirror;
  const pass = (/** @type {number} */ days) => () => link.request("pass_days", { days });
  const rows = [...table.fact.values()].map((remembered) => row(link, remembered));
  const told = table.cast.flatMap(({ id, told = [] }) =>
    told.map((line) => toldRow(link, id, line)),
  );
  return h(
    "div.vr-page",
    {},
    h(
      "div.vr-row.vr-centred",
      {},
      h("strong", { role: "status" }, t("memory.day", { day: table.day })),
      button(t("memory.nextDay"), pass(1)),
      button(t("memory.nextWeek"), pass(7)),
      button(t("memory.dayBack"), pass(-1), { look: "quiet", disabled: table.day < 1 }),
    ),
    section(t("memory.title"), rows.length ? rows : hint(t("memory.empty"))),
    told.length > 0 && section(t("memory.told"), told),
    factForm(link),
    attemptForm(link),
  );
}

/**
 * @param {Link} link
 * @param {P.Remembered} remembered
 */
function row(link, { id, fact: values, text, for_owners: line }) {
  const character = `${values.character}`;
  const edit = () => {
    fact.set(values);
    replaces.set(id);
    withElement("fact fields", (fields) => fields.querySelector("input")?.focus());
  };
  const { owners = [], told = [] } = link.mirror.castMember(character) ?? {};
  const untold = line && owners.length > 0 && !told.some((known) => same(known, line));
  const restart = () => link.request("begin_attunement", { character, item: `${values.item}` });
  const editable = link.mirror.info?.catalogue.facts.some((form) => form.fact === values.fact);
  return h(
    "div.vr-bar.vr-line",
    { key: id },
    h("p", {}, text),
    untold &&
      button(
        t("memory.tell", { words: line.value }),
        () => link.request("tell_fact", { fact_id: id }),
        { look: "quiet" },
      ),
    values.fact === "attempt" && cautiousButton(t("memory.broken"), id, restart),
    editable && button(t("common.edit"), edit, { look: "quiet" }),
    cautiousButton(t("memory.forget"), id, () => link.request("delete_fact", { fact_id: id })),
  );
}

/**
 * @param {Link} link
 * @param {string} character
 * @param {P.Derived} line
 */
function toldRow(link, character, { label: subject, value }) {
  const untell = () => link.request("untell_fact", { character, subject });
  return h(
    "div.vr-bar.vr-line",
    { key: `${character} ${subject}` },
    h("p", {}, h("strong", {}, nameOf(link.mirror, character)), ` · ${subject} · ${value}`),
    button(t("memory.untell"), untell, { look: "quiet" }),
  );
}

/** @param {Link} link */
function factForm(link) {
  const forms = link.mirror.info?.catalogue.facts ?? [];
  const form = forms.find((known) => known.fact === fact.get().fact) ?? forms.at(0);
  if (!form) return undefined;
  const old = link.mirror.fact.get(replaces.get());
  /** @param {string} type */
  const begin = (type) => {
    fact.set({ fact: type });
    replaces.set("");
  };
  const { fields, filled } = fieldsOf(link, "fact", form.fields, fact);
  const remember = async () => {
    await link.request("put_fact", { fact: { ...filled(), fact: form.fact }, replaces: old?.id });
    begin(form.fact);
  };
  const types = forms.map(({ fact, title }) => ({ value: fact, label: title }));
  const stop = button(t("common.cancel"), () => begin(form.fact), { look: "quiet" });
  return section(
    t("memory.add"),
    old
      ? h("div.vr-origin", {}, h("p", {}, t("memory.correcting", { text: old.text })), stop)
      : labelled(t("memory.type"), select(bound(form.fact, begin), types)),
    inlineForm("fact", t(old ? "common.save" : "memory.remember"), remember, fields),
  );
}

/** @param {Link} link */
function attemptForm(link) {
  /** @type {P.Field[]} */
  const asked = [
    { widget: "character", name: "character", label: t("memory.character"), required: true },
    { widget: "text", name: "item", label: t("memory.item"), required: true, suggest: "item" },
    { widget: "switch", name: "retry", label: t("memory.retry") },
    { widget: "switch", name: "tell", label: t("memory.tellDays") },
  ];
  const { fields, filled } = fieldsOf(link, "attempt", asked, attempt);
  const begin = async () => {
    await link.request("begin_attunement", /** @type {never} */ ({ ...filled(), restart: false }));
    attempt.step(({ character }) => ({ character }));
  };
  return section(t("memory.attempt"), inlineForm("attempt", t("memory.begin"), begin, fields));
}

/**
 * @param {Link} link
 * @param {string} name
 * @param {P.Field[]} fields
 * @param {Cell<Values>} held
 */
function fieldsOf({ mirror: table }, name, fields, held) {
  const typed = held.get();
  /** @type {(field: string, value: unknown) => void} */
  const change = (field, value) => held.step((old) => ({ ...old, [field]: value }));
  return {
    fields: h(
      "div",
      { "data-name": `${name} fields` },
      grid(fields, { name, table, typed, change }),
    ),
    filled() {
      const values = valuesOf(fields, typed);
      const gap = lacking(fields, values);
      if (gap) throw gap;
      return values;
    },
  };
}
