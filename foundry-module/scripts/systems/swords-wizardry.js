import { ascendingOf, hitDice, primesBy, scorePaths, weaponsIn } from "./reading.js";

/** @type {import("./reading.js").System} */
export default {
  settings: { rule_sets: ["characteristic_saves"], initiative_die: 6 },
  paths: {
    ...scorePaths("abilities.*.value"),
    class: "class",
    level: "level.value",
    hit_points: "hp.value",
    max_hit_points: "hp.max",
    saving_throw: "save.value",
    carried: "carryWeight.value",
  },
  compute: ({ at, items, setting }) => ({
    primes: primesBy((name) => at(`abilities.${name}.prime`)),
    hit_dice: hitDice(at("hd")),
    // Its importer fills in only the descending one, as it is printed: 6[13].
    armour_class: ascendingOf([at("ac.value"), at("aac.value")], 10, setting("useAscendingAC")),
    attack_bonus: ascendingOf([at("tHAC0"), at("tHAACB")], 0, setting("useAscendingAC")),
    ...weaponsIn(items, (weapon) => ({
      damage: weapon.at("damageFormula"),
      bonus: weapon.at("modifier"),
      missile: weapon.at("missile"),
    })),
  }),
  buttons: { method: { name: "rollSave", pressed: { kind: "characteristic_save" } } },
  rerolls: "roundStart",
};
