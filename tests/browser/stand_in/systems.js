// How three game systems' sheets start a roll, as their public source has it.
import { Hooks, world } from "./core.js";
import { Actor, ChatMessage, Combat } from "./documents.js";

const ownRoll = () => ChatMessage.create({ content: "The system's own roll" });

function control(textContent, onclick, className = "", data = {}) {
  const made = Object.assign(document.createElement("button"), { textContent, onclick, className });
  Object.assign(made.dataset, data);
  return made;
}

function fifth(subject, label, hookNames, chosen) {
  return control(label, (event) => {
    const config = { subject, event, hookNames, ...chosen };
    const hook = hookNames.some((name) => /saving/i.test(name)) ? "SavingThrow" : "AbilityCheck";
    if (Hooks.call(`dnd5e.preRoll${hook}`, config)) ownRoll();
  });
}

const CONTROLS = {
  "castles-and-crusades": () => [
    control("STR", ownRoll, "rollable ability-label", { roll: "d20+@abilities.str.bonus" }),
    control("DEX save", ownRoll, "rollable ability-mod", { roll: "d20+@abilities.dex.bonus" }),
    control("Sanity", ownRoll, "rollable ability-label", { roll: "d20+@abilities.san.bonus" }),
  ],
  "swords-wizardry": (actor) => [control("Save", () => actor.rollSave())],
  dnd5e: (actor) => [
    fifth(actor, "Stealth", ["skill", "abilityCheck", "d20Test"], { skill: "ste", ability: "dex" }),
    fifth(actor, "WIS save", ["SavingThrow", "d20Test"], { ability: "wis" }),
    fifth(actor, "Lute", ["tool", "abilityCheck", "d20Test"], { ability: "cha" }),
  ],
};

export function renderSheet(actor, place) {
  const element = document.createElement("div");
  element.append(...(CONTROLS[world.system]?.(actor) ?? []));
  place.replaceChildren(element);
  if (world.generation >= 14) Hooks.callAll("renderActorSheetV2", { element, document: actor });
  else Hooks.callAll("renderActorSheet", { element: [element], actor });
}

if (world.system === "swords-wizardry") {
  Actor.prototype.rollSave = ownRoll;
  Combat.prototype.roundStart = async function () {
    for (const combatant of this.combatants) await combatant.update({ initiative: 100 });
  };
}

export const libWrapper = {
  registered: [],
  register(_module, target, wrapper, type) {
    const path = target.split(".");
    const name = path.pop();
    const owner = path.reduce((within, key) => within[key], globalThis);
    const original = owner[name];
    owner[name] = function (...given) {
      return wrapper.call(this, original.bind(this), ...given);
    };
    this.registered.push(`${name} ${type}`);
  },
};
