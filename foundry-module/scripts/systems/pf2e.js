import { numberPaths } from "./reading.js";

const SAVES = "fortitude reflex will";
const SKILLS = `acrobatics arcana athletics crafting deception diplomacy intimidation medicine nature
  occultism performance religion society stealth survival thievery`;

/** @param {string} names */
function alike(names) {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, name]));
}

/** @type {import("./reading.js").System} */
export default {
  settings: { rule_sets: ["pf2e"], initiative_die: 20 },
  paths: {
    ...numberPaths("saves.*.totalModifier", alike(SAVES)),
    ...numberPaths("skills.*.totalModifier", alike(SKILLS)),
    "numbers.perception": "perception.totalModifier",
    hit_points: "attributes.hp.value",
    max_hit_points: "attributes.hp.max",
    armour_class: "attributes.ac.value",
    initiative: "initiative.totalModifier",
  },
  compute({ at }) {
    const [lore, ...others] = Object.values(at("skills") ?? {}).filter(
      (skill) => skill?.lore ?? skill?.isLore,
    );
    const level = at("details.level.value");
    // The pack has one number for lore. A creature's level may be −1, which no check reads.
    return {
      "numbers.lore": others.length ? undefined : lore?.totalModifier,
      level: level < 0 ? undefined : level,
    };
  },
};
