// A box for a rule pack's text. Only text whose kinds and odds are on screen can be saved.
/** @import { Host } from "../host.js" */
import { Refusal } from "../../link/link.js";
import { answerTo } from "../answers.js";
import { h } from "../dom.js";
import { explain } from "../messages.js";
import { selectSpan } from "../screen.js";
import { cell, emptyCell } from "../state.js";
import { t } from "../strings.js";
import { typed } from "../trouble.js";
import {
  bound,
  button,
  cautiousButton,
  fileButton,
  labelled,
  status,
  textArea,
} from "../widgets.js";
import { packSample } from "./pack-sample.js";

const PAUSE_MS = 250;

/**
 * @typedef {object} Box
 * @property {string} text
 * @property {string} paused The text when the typing last stopped.
 * @property {{pack?: string, text: string}} opened What it was last filled with.
 */

/** @type {import("../state.js").Cell<Box | undefined>} */
const held = emptyCell("pack");
const saved = cell("pack saved", "");
/** @type {ReturnType<typeof setTimeout> | undefined} */
let pause;

/** @param {Host} host */
export function packEditor(host) {
  const { link } = host;
  const { text, paused } = boxOf(host);
  const ask = () => link.request("preview_pack", { text: paused });
  const answer = paused.trim()
    ? answerTo("pack", [paused, link.mirror.info?.catalogue.games], ask)
    : undefined;
  const { value: sample, error } = answer ?? {};
  const span = error instanceof Refusal && error.span;
  const type = (/** @type {string} */ now) => {
    change(host, { text: now });
    clearTimeout(pause);
    pause = setTimeout(() => held.step((box) => box && { ...box, paused: box.text }), PAUSE_MS);
  };
  const look = { class: "vr-code", rows: 10, spellcheck: "false", wrap: "off" };
  const ready = sample && answer?.fresh && text === paused;
  return h(
    "div.vr-stack",
    {},
    labelled(
      t("packs.text"),
      textArea(bound(text, type), { ...look, placeholder: t("packs.placeholder") }),
      { name: "pack" },
    ),
    h(
      "div.vr-row.vr-centred",
      {},
      button(t("packs.save"), () => save(host), { look: "primary", disabled: !ready }),
      fileButton(
        t("packs.upload"),
        (read) => fill(host, read),
        () => requireNoTyping(host),
      ),
      text && cautiousButton(t("packs.discard"), "", () => fill(host, "")),
      status(saved.get()),
    ),
    sample && packSample(sample, link.mirror.game(sample.pack)),
    Boolean(error) && h("p.vr-warning", { role: "status" }, typed(explain(error))),
    span &&
      h(
        "div",
        {},
        button(t("packs.showPlace"), () => selectSpan("pack", span)),
      ),
  );
}

/**
 * @param {Host} host
 * @param {string} pack
 */
export async function openPack(host, pack) {
  const text = await textOf(host, pack);
  requireNoTyping(host);
  fill(host, text, pack);
  selectSpan("pack", [0, 0]);
}

/** @param {string} preferences */
export function forgetPack(preferences) {
  sessionStorage.removeItem(`${preferences}.pack`);
}

/**
 * @param {Host} host
 * @returns {Box}
 */
function boxOf({ preferences }) {
  const text = sessionStorage.getItem(`${preferences}.pack`) ?? "";
  return held.get() ?? { text, paused: text, opened: { text: "" } };
}

/**
 * @param {Host} host
 * @param {Partial<Box>} changes
 */
function change(host, changes) {
  const box = { ...boxOf(host), ...changes };
  held.set(box);
  saved.set("");
  sessionStorage.setItem(`${host.preferences}.pack`, holdsTyping(box) ? box.text : "");
}

/**
 * @param {Host} host
 * @param {string} given
 * @param {string} [pack]
 */
function fill(host, given, pack) {
  const text = asBoxed(given);
  change(host, { text, paused: text, opened: { pack, text } });
}

/** @param {string} text */
function asBoxed(text) {
  return text.replace(/\r\n?/g, "\n");
}

/** @param {Box} box */
function holdsTyping({ text, opened }) {
  return Boolean(text.trim()) && text !== opened.text;
}

/** @param {Host} host */
function requireNoTyping(host) {
  if (holdsTyping(boxOf(host))) throw new Error(t("packs.unsaved"));
}

/**
 * @param {Host} host
 * @param {string} pack
 */
async function textOf({ link }, pack) {
  return asBoxed((await link.request("get_pack", { pack })).text);
}

/** @param {Host} host */
async function save(host) {
  const { link } = host;
  const { text, opened } = boxOf(host);
  if (opened.pack && link.mirror.game(opened.pack)) {
    // Warns once if another GM has saved the pack that this began from.
    const theirs = await textOf(host, opened.pack);
    change(host, { opened: { ...opened, text: theirs } });
    if (theirs !== opened.text) throw new Error(t("packs.changedMeanwhile"));
  }
  const { made_id: pack } = await link.request("put_pack", { text });
  if (text === boxOf(host).text) fill(host, "");
  else change(host, { opened: { pack, text } });
  saved.set(t("packs.saved", { title: link.mirror.game(pack)?.title ?? "" }));
}
