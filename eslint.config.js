import js from "@eslint/js";
import globals from "globals";

const FOUNDRY = "canvas CONFIG ChatMessage foundry game Hooks Macro Roll ui".split(" ");
const foundry = Object.fromEntries(FOUNDRY.map((name) => [name, "readonly"]));
const markup = ["innerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build nodes with `h`, so that users' text stays text.",
}));

export default [
  { ignores: [".venv", "dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["foundry-module/**"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markup] },
  },
  // Anywhere else in the module, one of Foundry's globals is an undefined name.
  {
    files: ["foundry-module/scripts/{foundry/**,veilroll.js}"],
    languageOptions: { globals: foundry },
  },
  {
    files: ["foundry-module/scripts/{link,ui,systems}/**"],
    rules: { "no-restricted-imports": ["error", { patterns: ["**/foundry/*"] }] },
  },
  { files: ["tests/browser/**"], languageOptions: { globals: { ...globals.browser, ...foundry } } },
  { files: ["tests/{benchmark,dice,js}/**"], languageOptions: { globals: globals.node } },
];
