// Lets a GM confirm, in their own Foundry, what the module assumes of it.
import { h } from "../ui/dom.js";
import { cell } from "../ui/state.js";
import { t } from "../ui/strings.js";
import { button, hint, section, status, valueList } from "../ui/widgets.js";
import { ASSUMPTIONS } from "./assumptions.js";
import { SIGNS_TO_TRY } from "./chat-commands.js";
import { probePlayers } from "./probes.js";
import { link } from "./session.js";
import { system } from "./system.js";

const OF_SECRECY = ["recipients", "stamp", "forgery", "pairing"];

/** @typedef {{label: string, value: string}} Finding */

const found = cell("self-check", /** @type {Finding[] | "underway"} */ ([]));
const copied = cell("self-check copied", false);

/** @param {string} name */
async function verdictOn(name) {
  try {
    const result = await ASSUMPTIONS[name]();
    if (result === undefined) return t(`toSee.${name}`, { signs: SIGNS_TO_TRY });
    if (!Array.isArray(result)) return t(result ? "selfCheck.passed" : "selfCheck.failed");
    return result.length
      ? t("selfCheck.missing", { names: result.join(", ") })
      : t("selfCheck.passed");
  } catch (error) {
    console.error(error); // Its message could hold a name from the world, so the report has none.
    return t("selfCheck.threw", { type: error instanceof Error ? error.name : "?" });
  }
}

async function run() {
  found.set("underway");
  copied.set(false);
  const probed = await probePlayers().catch((error) => {
    found.set([]);
    throw error;
  });
  const verdicts = OF_SECRECY.map((name) => {
    const key = probed[name] === undefined ? "needsPlayers" : probed[name] ? "passed" : "unsafe";
    return [name, t(`selfCheck.${key}`)];
  });
  const names = Object.keys(ASSUMPTIONS).filter((name) => name !== "buttons" || system()?.buttons);
  for (const name of names) verdicts.push([name, await verdictOn(name)]);
  verdicts.push(["manifest", t("selfCheck.byHand")]);
  found.set(verdicts.map(([name, value]) => ({ label: t(`assumed.${name}`), value })));
}

/** @param {Finding[]} findings */
function reportOf(findings) {
  const versions = {
    module: game.modules.get("veilroll")?.version ?? "?",
    bridge: link.welcome?.version ?? "?",
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
    others:
      ["lib-wrapper", "dice-so-nice"].filter((id) => game.modules.get(id)?.active).join(", ") ||
      "—",
    browser: navigator.userAgent,
  };
  const lines = findings.map(({ label, value }) => `- ${label}: ${value}`);
  return [t("selfCheck.versions", versions), ...lines].join("\n");
}

export function selfCheck() {
  const findings = found.get();
  const done = findings !== "underway" && findings.length > 0 && findings;
  const copy = async () => {
    await game.clipboard.copyPlainText(reportOf(done || []));
    copied.set(true);
  };
  return section(
    t("selfCheck.title"),
    hint(t("selfCheck.help")),
    h(
      "div.vr-row.vr-centred",
      {},
      button(t("selfCheck.run"), run),
      done && button(t("selfCheck.copy"), copy),
      status(copied.get() && t("common.copied")),
    ),
    h(
      "div.vr-findings",
      { role: "status" },
      done ? valueList(done) : findings.length > 0 && hint(t("pair.testing")),
    ),
  );
}
