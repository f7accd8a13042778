// A box for a rule pack's text. Only text whose kinds and odds are on screen can be saved.
/** @import { Site } from "../site.js" */
import { Refusal } from "../../link/link.js";
import { answerTo } from "../answers.js";
import { h } from "../dom.js";
import { explain } from "../messages.js";
import { selectSpan } from "../screen.js";
import { cell, emptyCell } from "../state.js";
import { t } from "../strings.js";
import { withCode } from "../trouble.js";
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

/** @param {Site} site */
export function packEditor(site) {
  const { link } = site;
  const { text, paused } = boxOf(site);
  const ask = () => link.request("preview_pack", { text: paused });
  const answer = paused.trim()
    ? answerTo("pack", [paused, link.mirror.info?.catalogue.games], ask)
    : undefined;
  const { value: sample, error } = answer ?? {};
  const span = error instanceof Refusal && error.span;
  const type = (/** @type {string} */ now) => {
    change(site, { text: now });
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
      button(t("packs.save"), () => save(site), { look: "primary", disabled: !ready }),
      fileButton(
        t("packs.upload"),
        (read) => fill(site, read),
        () => requireNoTyping(site),
      ),
      text && cautiousButton(t("packs.discard"), "", () => fill(site, "")),
      status(saved.get()),
    ),
    sample && packSample(sample, link.mirror.game(sample.pack)),
    Boolean(error) && h("p.vr-warning", { role: "status" }, withCode(explain(error))),
    span &&
      h(
        "div",
        {},
        button(t("packs.showPlace"), () => selectSpan("pack", span)),
      ),
  );
}

/**
 * @param {Site} site
 * @param {string} pack
 */
export async function openPack(site, pack) {
  const text = await textOf(site, pack);
  requireNoTyping(site);
  fill(site, text, pack);
  selectSpan("pack", [0, 0]);
}

/** @param {string} preferences */
export function forgetPack(preferences) {
  sessionStorage.removeItem(`${preferences}.pack`);
}

/**
 * @param {Site} site
 * @returns {Box}
 */
function boxOf({ preferences }) {
  const text = sessionStorage.getItem(`${preferences}.pack`) ?? "";
  return held.get() ?? { text, paused: text, opened: { text: "" } };
}

/**
 * @param {Site} site
 * @param {Partial<Box>} changes
 */
function change(site, changes) {
  const box = { ...boxOf(site), ...changes };
  held.set(box);
  saved.set("");
  sessionStorage.setItem(`${site.preferences}.pack`, holdsTyping(box) ? box.text : "");
}

/**
 * @param {Site} site
 * @param {string} given
 * @param {string} [pack]
 */
function fill(site, given, pack) {
  const text = asBoxed(given);
  change(site, { text, paused: text, opened: { pack, text } });
}

/** @param {string} text */
function asBoxed(text) {
  return text.replace(/\r\n?/g, "\n");
}

/** @param {Box} box */
function holdsTyping({ text, opened }) {
  return Boolean(text.trim()) && text !== opened.text;
}

/** @param {Site} site */
function requireNoTyping(site) {
  if (holdsTyping(boxOf(site))) throw new Error(t("packs.unsaved"));
}

/**
 * @param {Site} site
 * @param {string} pack
 */
async function textOf({ link }, pack) {
  return asBoxed((await link.request("get_pack", { pack })).text);
}

/** @param {Site} site */
async function save(site) {
  const { link } = site;
  const { text, opened } = boxOf(site);
  if (opened.pack && link.mirror.game(opened.pack)) {
    // Warns once if another GM has saved the pack that this began from.
    const theirs = await textOf(site, opened.pack);
    change(site, { opened: { ...opened, text: theirs } });
    if (theirs !== opened.text) throw new Error(t("packs.changedMeanwhile"));
  }
  const { made_id: pack } = await link.request("put_pack", { text });
  if (text === boxOf(site).text) fill(site, "");
  else change(site, { opened: { pack, text } });
  saved.set(t("packs.saved", { title: link.mirror.game(pack)?.title ?? "" }));
}
