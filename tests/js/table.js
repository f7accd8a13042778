// A small table for the panel's pure steps, with the real strings.
import { readFileSync } from "node:fs";
import { Mirror } from "../../foundry-module/scripts/link/mirror.js";
import { useStrings } from "../../foundry-module/scripts/ui/strings.js";

const strings = JSON.parse(
  readFileSync(new URL("../../foundry-module/lang/en.json", import.meta.url)),
);
useStrings((key) => key.split(".").reduce((within, name) => within?.[name], strings) ?? key);

const choices = (...labels) =>
  labels.map((label) => ({ value: label.slice(0, 3).toLowerCase(), label }));
const lead = {
  widget: "choice",
  name: "attribute",
  lead: true,
  required: true,
  choices: choices("Strength", "Constitution", "Wisdom"),
};
const outcomes = [
  { value: "success", label: "Success", tone: "good" },
  { value: "failure", label: "Failure", tone: "bad" },
];
const kind = (id, title, fields, more) => ({
  kind: id,
  title,
  fields,
  outcomes,
  narration: {},
  ...more,
});

export const KINDS = [
  kind("attribute", "Attribute check", [
    lead,
    { widget: "slider", name: "challenge_level", label: "Challenge level", secret: true },
    { widget: "character", name: "opponent", label: "Opponent", personal: true },
    { widget: "number", name: "modifier", label: "Modifier", folded: true },
  ]),
  kind("contest", "Contest", [
    lead,
    { widget: "character", name: "opponent", label: "Opponent", personal: true },
    { widget: "characters", name: "opponents", label: "More opponents", personal: true },
  ]),
  kind("save", "Saving throw", [{ ...lead, name: "category", choices: choices("Poison", "Fear") }]),
  kind(
    "ability",
    "Class ability",
    [{ ...lead, name: "ability", choices: choices("Move silently", "Listen") }],
    { mark: "conceal" },
  ),
  kind("service", "Service", [], { disclosure: "secret" }),
];

export function table(more = {}) {
  const character = (id, name, owners) => ({ view: "gm", id, name, owners, entered: {} });
  const mirror = new Mirror();
  mirror.reset({
    characters: [
      character("pc", "Fighter", ["one"]),
      character("g1", "Goblin", []),
      character("g2", "Goblin", []),
    ],
    waiting: [],
    proposals: [],
    info: {
      settings: { disclosure: "narrative" },
      catalogue: { kinds: KINDS, sheet: [], settings: [], facts: [] },
    },
    ...more,
  });
  return mirror;
}

/** The same numbers from 0 up to `below` at every run. */
export function seeded(seed) {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}
