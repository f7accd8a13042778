import {
  armourNamed,
  ATTRIBUTES,
  numberPaths,
  scorePaths,
  SPELLED_OUT,
  unlessZero,
} from "./reading.js";

const SKILLS = {
  acrobatics: "acr",
  animal_handling: "ani",
  arcana: "arc",
  athletics: "ath",
  deception: "dec",
  history: "his",
  insight: "ins",
  intimidation: "itm",
  investigation: "inv",
  medicine: "med",
  nature: "nat",
  perception: "prc",
  performance: "prf",
  persuasion: "per",
  religion: "rel",
  sleight_of_hand: "slt",
  stealth: "ste",
  survival: "sur",
};
const SAVES = Object.fromEntries(SPELLED_OUT.map((name, n) => [`${name}_save`, ATTRIBUTES[n]]));

/** @type {import("./reading.js").System} */
export default {
  settings: { rule_sets: ["dnd5e"], initiative_die: 20 },
  paths: {
    ...scorePaths("abilities.*.value"),
    ...numberPaths("abilities.*.save.value", SAVES),
    ...numberPaths("skills.*.total", SKILLS),
    hit_points: "attributes.hp.value",
    max_hit_points: "attributes.hp.max",
    armour_class: "attributes.ac.value",
    initiative: "attributes.init.total",
  },
  compute: ({ at, items }) => ({
    level: unlessZero(at("details.level")),
    hit_dice: at("details.cr") === undefined ? undefined : at("attributes.hd.max"),
    class: items.flatMap(({ type, name }) => (type === "class" ? name : [])).join(" / "),
    armour: armourNamed(at("attributes.ac.equippedArmor.name")),
    shield: at("attributes.ac.equippedShield") ? "small" : undefined,
  }),
  buttons: {
    hooks: {
      names: ["dnd5e.preRollAbilityCheck", "dnd5e.preRollSavingThrow"],
      read({ ability, skill: key, hookNames, subject }) {
        // Tools, initiative, concentration and death saves pass through these hooks too.
        const [first] = hookNames;
        const skill = Object.entries(SKILLS).find(([, short]) => short === key)?.[0];
        if (first === "skill" && skill && ability === subject.system.skills[key].ability)
          return { kind: "dnd5e.skill", skill };
        const kind = Reflect.get({ AbilityCheck: "dnd5e.check", SavingThrow: "dnd5e.save" }, first);
        return kind && ATTRIBUTES.includes(ability) ? { kind, ability } : "unknown";
      },
    },
  },
};
