// Pasting a roll table, with each row's odds in view.
/** @import * as P from "#protocol" */
/** @import { Site } from "../site.js" */
import { Refusal } from "../../link/link.js";
import { answerTo } from "../answers.js";
import { showResults } from "../call/actions.js";
import { percent } from "../call/odds.js";
import { h } from "../dom.js";
import { explain } from "../messages.js";
import { focusOn, selectSpan } from "../screen.js";
import { cell } from "../state.js";
import { matches, t } from "../strings.js";
import {
  button,
  cautiousButton,
  hint,
  labelled,
  part,
  textArea,
  textInput,
  warning,
} from "../widgets.js";

const MOST_SHOWN = 50;
const BLANK = { name: "", text: "", opened: "", from: "" };
const box = cell("roll table", BLANK);

/**
 * @param {Site} site
 * @param {string} search
 */
export function rollTables(site, search) {
  const found = [...site.link.mirror.roll_table.values()].filter(({ name }) =>
    matches(name, search),
  );
  const more = found.length - MOST_SHOWN;
  return [
    found.slice(0, MOST_SHOWN).map((table) => row(site, table)),
    more > 0 && hint(t("call.moreCharacters", { more })),
    editor(site),
  ];
}

/**
 * @param {Site} site
 * @param {P.RollTableText} table
 */
function row({ link }, { id, name, text }) {
  const roll = async () => {
    await link.request("call", {
      characters: [],
      terms: { kind: "roll_table", name },
      disclosure: "secret",
    });
    showResults();
  };
  const open = () => {
    const { text: typed, opened } = box.get();
    if (typed.trim() && typed !== opened) throw new Error(t("tables.unsaved"));
    const boxed = text.replace(/\r\n?/g, "\n");
    box.set({ name, text: boxed, opened: boxed, from: id });
    focusOn("table text");
  };
  return h(
    "div.vr-bar.vr-line",
    { key: id, role: "group", "aria-label": name },
    h("p", {}, name),
    button(t("tables.roll"), roll),
    button(t("tables.open"), open, { look: "quiet" }),
    cautiousButton(t("common.delete"), id, () => link.request("delete_roll_table", { name })),
  );
}

/** @param {Site} site */
function editor({ link }) {
  const held = box.get();
  const { name, text, from } = held;
  const ask = () => link.request("preview_roll_table", { name: name.trim() || "?", text });
  const answer = text.trim()
    ? answerTo("roll table", [name, text, link.mirror.revision], ask)
    : undefined;
  const { value, error } = answer ?? {};
  const span = error instanceof Refusal && error.span;
  const namesake = value && value.made_id !== from && link.mirror.roll_table.get(value.made_id);
  const save = async () => {
    await link.request("put_roll_table", { name, text });
    box.step((now) => (now === held ? BLANK : now));
  };
  const look = { class: "vr-code", rows: 6, placeholder: t("tables.example") };
  const saving = { look: /** @type {const} */ ("primary"), disabled: !(value && answer?.fresh) };
  return h(
    "div.vr-stack",
    { "data-form": "table" },
    labelled(t("tables.name"), textInput(part(box, "name"), { maxlength: 200 }), {
      name: "table name",
    }),
    labelled(t("tables.text"), textArea(part(box, "text"), look), {
      name: "table text",
      fault: Boolean(error) && explain(error),
    }),
    namesake && warning(t("tables.replaces", { name: namesake.name })),
    h(
      "div.vr-row",
      {},
      button(t("tables.save"), save, saving),
      span && button(t("packs.showPlace"), () => selectSpan("table text", span)),
      text && cautiousButton(t("packs.discard"), "roll table", () => box.set(BLANK)),
    ),
    value && odds(value),
  );
}

/** @param {P.RollTableOdds} odds */
function odds({ dice, rows }) {
  const most = Math.max(...rows.map(({ chance }) => chance));
  const lines = rows.map(({ roll, text, chance }) =>
    h(
      "tr",
      { style: { "--share": `${(100 * chance) / most}%` } },
      h("th", { scope: "row" }, roll),
      h("td", {}, text),
      h("td", {}, percent(chance)),
    ),
  );
  const heads = [dice, t("tables.row"), t("tables.chance")].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return h("table.vr-rows", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, lines));
}
