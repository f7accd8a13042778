import {
  hitDice,
  numberPaths,
  rangedWeapon,
  scorePaths,
  sum,
  thiefSkills,
  weaponsIn,
} from "./reading.js";

const SAVES = ["death", "wands", "paralysis", "breath", "spells"];

/** @type {import("./reading.js").System} */
export default {
  settings: { rule_sets: ["old_school"], initiative_die: 6 },
  paths: {
    ...scorePaths("abilities.*.value"),
    ...numberPaths("saves.*.value", Object.fromEntries(SAVES.map((key) => [`${key}_save`, key]))),
    "numbers.morale": "morale.value",
    class: "class.value",
    level: "level.value",
    hit_points: "hitPoints.value",
    max_hit_points: "hitPoints.max",
    armour_class: "armorClass.value",
    attack_bonus: "attackBonus.value",
  },
  compute({ at, items }) {
    const [count, size] = [at("hitDice.number"), at("hitDice.size")];
    // One die with no size is how its bestiary writes a single hit point.
    const small = Number(count) === 1 && (size === "" || hitDice(size) === 0);
    return {
      hit_dice: small ? 0 : count,
      initiative: sum(at("initBonus.value"), at("abilities.dex.bonus")),
      ...thiefSkills(items, "targetNumber.value", { hear_noise: /^listen\b/i }),
      ...weaponsIn(items, rangedWeapon),
    };
  },
};
