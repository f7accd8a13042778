// The bridge's messages, with each name on the wire put in the words on the screen.
/** @import * as P from "#protocol" */
import { Refusal } from "../link/link.js";
import { has, spelled, t } from "./strings.js";

/** @type {() => Partial<P.Catalogue> | undefined} */
let catalogue = () => undefined;

/** @param {typeof catalogue} source */
export function useCatalogue(source) {
  catalogue = source;
}

/**
 * What is left between backticks is for the user to type: a command, or a key in their file.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Refusal)) return error instanceof Error ? error.message : `${error}`;
  if (error.code === "offline") return t("error.offline");
  if (error.code === "oversized") return t("error.oversized");
  if (/^(put|preview|import)_(pack|adventure)$/.test(error.request?.type ?? ""))
    return error.message;
  return inWords(error.message, fieldsFor(error));
}

/**
 * @param {string} message
 * @param {P.Field[]} [fields] The likeliest first.
 */
export function inWords(message, fields = []) {
  return message
    .replace(/ \(`[^`]*`\)/g, "") // In brackets, a name is for programs alone.
    .replace(/`([^`]+)`/g, (all, path) => (/^veilroll /.test(path) ? all : nameOf(path, fields)));
}

/**
 * The path of a refusal's field within its form, such as `scores.str`.
 * @param {string} path
 */
export function withinForm(path) {
  return path.replace(/^(terms|character|sheet|settings|fact)\./, "").replace(/\[\d+\]/g, "");
}

/** @param {Refusal} error */
function fieldsFor({ field, request }) {
  const { kinds = [], sheet = [], settings = [], facts = [] } = catalogue() ?? {};
  const own = [
    ...kinds.filter(({ kind }) => kind === request?.terms?.kind),
    ...facts.filter(({ fact }) => fact === request?.fact?.fact),
  ].flatMap(({ fields }) => fields);
  const rest = field?.startsWith("settings") ? [...settings, ...sheet] : [...sheet, ...settings];
  return [...own, ...rest, ...kinds.flatMap(({ fields }) => fields)];
}

/**
 * @param {string} path
 * @param {P.Field[]} fields
 */
function nameOf(path, fields) {
  const [name, ...keys] = withinForm(path).split(".");
  const fixed = `field.${withinForm(path).replaceAll(".", "_")}`;
  const field = fields.find((known) => known.name === name);
  if (has(fixed) && !(field && path.startsWith("terms."))) return t(fixed);
  const key = keys.at(-1);
  if (["narration", "wording"].includes(name) && has(`field.${key}`)) return t(`field.${key}`);
  if (field?.widget === "per_character") return quoted(field.label);
  const choices = field ? (field.choices ?? []) : fields.flatMap(({ choices }) => choices ?? []);
  const label = field && !key ? field.label : choices.find((c) => c.value === (key ?? name))?.label;
  return quoted(label ?? spelled(key ?? name));
}

/** @param {string} [label] Without its example or its unit. */
function quoted(label = "") {
  return `“${label.replace(/(, such as| \().*/, "")}”`;
}
