import {
  armourNamed,
  ascendingOf,
  hitDice,
  numberPaths,
  scorePaths,
  sum,
  thiefSkills,
  unlessZero,
  weaponsIn,
} from "./reading.js";

/** A new actor has 0 in each of these. */
const FILLED_IN = {
  ...scorePaths("scores.*.value"),
  ...numberPaths("saves.*.value", {
    death_save: "death",
    wands_save: "wand",
    paralysis_save: "paralysis",
    breath_save: "breath",
    spells_save: "spell",
  }),
  ...numberPaths("exploration.*", {
    listen: "ld",
    open_doors: "od",
    secret_doors: "sd",
    room_traps: "ft",
  }),
  "numbers.morale": "details.morale",
};

/**
 * Encumbrance is left out: its unit depends on the world's settings.
 * @type {import("./reading.js").System}
 */
export default {
  settings: { rule_sets: ["old_school"], initiative_die: 6 },
  paths: {
    ...FILLED_IN,
    class: "details.class",
    level: "details.level",
    hit_points: "hp.value",
    max_hit_points: "hp.max",
  },
  compute({ at, items, setting }) {
    const blanks = Object.entries(FILLED_IN).map(([field, path]) => [field, unlessZero(at(path))]);
    // `hp.hd` is the formula for hit points, so a bare 1 is one point.
    const dice = `${at("hp.hd")}` === "1" && at("hp.max") <= 1 ? 0 : hitDice(at("hp.hd"));
    return {
      ...Object.fromEntries(blanks),
      ...(at("scores") ? { hit_die: at("hp.hd"), ...worn(items) } : { hit_dice: dice }),
      armour_class: armourClass({ at, items, setting }),
      attack_bonus: ascendingOf([at("thac0.value"), at("thac0.bba")], 0, setting("ascendingAC")),
      initiative: sum(at("initiative.value"), at("initiative.mod"), at("scores.dex.init")),
      ...thiefSkills(items, "rollTarget", { listen: /hear noise|\(HN\)/i }),
      ...weaponsIn(items, (weapon) => ({
        damage: weapon.at("damage"),
        bonus: weapon.at("bonus"),
        missile: weapon.at("missile") && !weapon.at("melee"),
      })),
    };
  },
};

/** @param {import("./reading.js").Item[]} items */
function equipped(items) {
  const all = items.filter(({ type, at }) => type === "armor" && at("equipped"));
  const shield = all.find(({ at }) => at("type") === "shield");
  return { shield, suit: all.find(({ at }) => at("type") !== "shield") };
}

/** @param {import("./reading.js").Item[]} items */
function worn(items) {
  const { suit, shield } = equipped(items);
  const byWeight = { light: "leather", heavy: suit?.at("ac.value") <= 3 ? "plate" : "chain" };
  const armour = armourNamed(suit?.name) ?? Reflect.get(byWeight, suit?.at("type")) ?? "none";
  return { armour, shield: shield ? "small" : "none" };
}

/**
 * A character's two are worked out apart, each from its own field of the armour.
 * @param {import("./reading.js").Actor} actor
 */
function armourClass({ at, items, setting }) {
  const { suit } = at("scores") ? equipped(items) : {};
  const [down, up] = ["ac.value", "aac.value"].map(at);
  if (!suit) return ascendingOf([down, up], 10, setting("ascendingAC"));
  const own = ascendingOf(["ac.value", "aac.value"].map(suit.at), 10, setting("ascendingAC"));
  const agree = suit.at("ac.value") + suit.at("aac.value") === 19;
  return (agree ? setting("ascendingAC") : own === suit.at("aac.value")) ? up : 19 - down;
}
