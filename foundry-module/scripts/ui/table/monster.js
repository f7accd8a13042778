// Pasting a stat block, to get NPCs or to give its numbers to tokens.
/** @import * as P from "#protocol" */
/** @import { Site } from "../site.js" */
import { randomId } from "../../link/channel.js";
import { answerTo } from "../answers.js";
import { selected } from "../call/actions.js";
import { castOf, nameOf } from "../cast.js";
import { h } from "../dom.js";
import { at, isMap, mistake } from "../forms/values.js";
import { explain } from "../messages.js";
import { cell } from "../state.js";
import { spelled, t } from "../strings.js";
import {
  bound,
  button,
  hint,
  inlineForm,
  labelled,
  section,
  select,
  status,
  textArea,
  textInput,
  valueList,
  warning,
} from "../widgets.js";

const MOST = 100;
/** @type {{text: string, way: string, name?: string, count?: string, done?: string}} */
const BLANK = { text: "", way: "" };
const pasted = cell("stat block", BLANK);

/** @param {Site} site */
export function monsterReader(site) {
  const held = pasted.get();
  const { text, way, done } = held;
  const ask = () =>
    site.link.request("read_stat_block", { text, ascending: way ? way === "up" : undefined });
  const answer = text.trim() ? answerTo("stat block", [text, way], ask) : undefined;
  const box = textArea(
    bound(text, (now) => pasted.set({ ...BLANK, text: now })),
    { rows: 6, placeholder: t("monster.example") },
  );
  const monster = answer?.value;
  const unsure = typeof monster?.lone_armour_class === "number";
  const ways = ["up", "down"].map((value) => ({ value, label: t(`monster.${value}`) }));
  const choice = select(
    bound(way, (way) => pasted.set({ ...held, way })),
    ways,
    { blank: "—" },
  );
  return section(
    t("monster.title"),
    labelled(t("monster.text"), box, { fault: Boolean(answer?.error) && explain(answer?.error) }),
    status(done),
    monster && [
      (unsure || way) && labelled(t("monster.which"), choice),
      h("h3", {}, t("monster.understood")),
      valueList(described(site, monster.sheet)),
      monster.unread.length > 0 && [
        h("h3", {}, t("monster.unread")),
        warning(monster.unread.join(" · ")),
      ],
      unsure ? hint(t("monster.askFirst")) : answer.fresh && saving(site, monster),
    ],
  );
}

/**
 * A button that lays those numbers over the selected NPC tokens' own, on the bridge alone.
 * @param {Site} site
 * @param {Readonly<P.Sheet>} sheet
 * @param {(names: string) => void} [given]
 */
export function tieButton(site, sheet, given) {
  const { link } = site;
  const tokens = castOf(link.mirror, selected(site)).filter(
    ({ synced, owners }) => synced && !owners.length,
  );
  const names = tokens.map(({ id }) => nameOf(link.mirror, id)).join(", ");
  const tie = async () => {
    await Promise.all(
      tokens.map(({ id }) => link.request("edit_character", { character: id, sheet })),
    );
    given?.(names);
  };
  return tokens.length > 0 && h("div", {}, button(t("monster.tie", { names }), tie));
}

/**
 * @param {Site} site
 * @param {P.Monster} monster
 */
function saving(site, monster) {
  const held = pasted.get();
  const {
    name = monster.name ?? "",
    count = `${monster.count ?? (monster.hit_points_each?.length || 1)}`,
  } = held;
  const add = async () => {
    const many = Number(count.normalize("NFKC"));
    if (!Number.isInteger(many) || many < 1 || many > MOST)
      throw mistake(t("monster.howMany", { most: MOST }), "count");
    const taken = new Set(site.link.mirror.cast.map((character) => character.name));
    let number = 0;
    const made = Array.from({ length: many }, (_, place) => {
      do number++;
      while (taken.has(`${name.trim()} ${number}`));
      const points = monster.hit_points_each?.[place];
      const own = points && { hit_points: points, max_hit_points: points };
      return {
        ...monster.sheet,
        ...own,
        id: randomId(),
        name: many > 1 ? `${name.trim()} ${number}` : name.trim(),
      };
    });
    await Promise.all(made.map((character) => site.link.request("put_character", { character })));
    pasted.set({
      ...BLANK,
      done: t("monster.added", { names: made.map(({ name }) => name).join(", ") }),
    });
  };
  const box = (
    /** @type {"name" | "count"} */ key,
    /** @type {string} */ value,
    /** @type {string} */ label,
  ) =>
    labelled(
      label,
      textInput(
        bound(value, (now) => pasted.set({ ...held, [key]: now })),
        { required: true, maxlength: 190 },
      ),
      { name: `monster ${key}` },
    );
  return [
    inlineForm(
      "monster",
      t("monster.add"),
      add,
      box("name", name, t("form.name")),
      box("count", count, t("monster.count")),
    ),
    tieButton(site, monster.sheet, (names) =>
      pasted.set({ ...BLANK, done: t("monster.tied", { names }) }),
    ),
  ];
}

/**
 * @param {Site} site
 * @param {P.Sheet} sheet
 */
function described({ link }, sheet) {
  const fields = link.mirror.info?.catalogue.sheet ?? [];
  return Object.entries(sheet).flatMap(([name, value]) => {
    const field = fields.find((known) => known.name === name);
    if (!isMap(value))
      return { label: field?.label ?? spelled(name), value: [value].flat().join(", ") };
    return Object.keys(value).map((key) => ({
      label: spelled(key),
      value: `${at(at(value, key), "damage") ?? at(value, key)}`,
    }));
  });
}
