import {
  ATTRIBUTES,
  primesBy,
  rangedWeapon,
  scorePaths,
  SPELLED_OUT,
  weaponsIn,
} from "./reading.js";

/** @type {import("./reading.js").System} */
export default {
  settings: { rule_sets: ["attribute_checks"], initiative_die: 10 },
  paths: {
    ...scorePaths("abilities.*.value"),
    class: "class.value",
    level: "level.value",
    hit_points: "hitPoints.value",
    max_hit_points: "hitPoints.max",
    armour_class: "armorClass.value",
    attack_bonus: "attackBonus.value",
    hit_dice: "hitDice.number",
    hit_die: "hdSize.value",
  },
  compute: ({ at, items }) => ({
    // A monster's are free text, such as "P" or "P, M", which the bridge reads.
    primes: primesBy((name) => at(`abilities.${name}.ccprimary`)) ?? at("msaves.value"),
    ...weaponsIn(items, rangedWeapon),
  }),
  buttons: {
    // Its handler is private, so the click itself is caught.
    click: {
      selector: ".rollable:is(.ability-label, .ability-mod, [data-roll-type=monster-save])",
      read({ dataset, classList }) {
        if (dataset.rollType === "monster-save") return { kind: "saving_throw" };
        const ability = dataset.roll?.match(/@abilities\.(\w+)\./)?.[1];
        const place = ATTRIBUTES.findIndex((name) => name === ability);
        if (place < 0) return "unknown";
        return classList.contains("ability-mod")
          ? { kind: "saving_throw", category: SPELLED_OUT[place] }
          : { kind: "attribute", attribute: ATTRIBUTES[place] };
      },
    },
  },
};
