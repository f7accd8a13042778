// The default label and narration of each kind, in the group's own words or language.
/** @import * as P from "#protocol" */
/** @import { Link } from "../../link/link.js" */
import { h } from "../dom.js";
import { changesOf } from "../forms/edit.js";
import { editing } from "../forms/editing.js";
import { grid } from "../forms/fields.js";
import { cell } from "../state.js";
import { spelled, t } from "../strings.js";
import { bound, button, hint, labelled, section, select } from "../widgets.js";

const chosen = cell("kind worded", "");

/** @param {Link} link */
export function wordingSettings(link) {
  const table = link.mirror;
  const kinds = table.info?.catalogue.kinds ?? [];
  const shown = table.kind(chosen.get()) ?? kinds.at(0);
  if (!shown) return undefined;
  const written = Object.entries(table.info?.settings.wording ?? {});
  const current = Object.assign({}, ...written.map(([kind, texts]) => byPath(kind, texts)));
  const { edit, typed, change, state, saving } = editing("wording", current);
  const save = () => {
    const wording = kinds.flatMap((kind) => {
      const changes = Object.entries(changesOf(fieldsOf(kind), edit));
      const texts = changes.map(([path, text]) => [path.split(".").at(-1), text]);
      return texts.length ? [[kind.kind, Object.fromEntries(texts)]] : [];
    });
    return saving(
      link.request("configure", {
        settings: { wording: Object.fromEntries(wording) },
        merge: true,
      }),
    );
  };
  const titles = kinds.map(({ kind, title }) => ({ value: kind, label: title }));
  const beneath = byPath(shown.kind, shown.narration);
  return section(
    t("settings.wording"),
    hint(t("settings.wordingHelp")),
    labelled(t("settings.wordingFor"), select(bound(shown.kind, chosen.set), titles)),
    h(
      "div.vr-stack.vr-one-column",
      { "data-form": "table" },
      grid(fieldsOf(shown), { name: "table", table, typed, change, beneath }),
      h(
        "div.vr-row.vr-centred",
        {},
        button(t("settings.saveWording"), save, { look: "primary" }),
        state,
      ),
    ),
  );
}

/**
 * @param {string} kind
 * @param {Record<string, string>} texts
 */
function byPath(kind, texts) {
  return Object.fromEntries(
    Object.entries(texts).map(([key, text]) => [`wording.${kind}.${key}`, text]),
  );
}

/**
 * @param {P.KindForm} kind
 * @returns {P.Field[]}
 */
function fieldsOf({ kind, narration, outcomes }) {
  const labels = Object.fromEntries([
    ["label", t("call.label")],
    ["any", t("call.anyWords")],
    ...Object.keys(narration).map((id) => [
      id,
      outcomes.find(({ value }) => value === id)?.label ?? spelled(id),
    ]),
  ]);
  return Object.entries(byPath(kind, labels)).map(([name, label]) => ({
    widget: "text",
    name,
    label,
  }));
}
