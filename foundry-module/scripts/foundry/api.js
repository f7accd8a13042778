// What macros and other modules may use. docs/foundry.md describes it.
import { DOUBLE_MS, shield } from "../ui/presses.js";
import { t } from "../ui/strings.js";
import { introduce } from "./actors.js";
import { openPanel, selectedActors } from "./canvas.js";
import { rollInitiative } from "./combat.js";
import { link, report } from "./session.js";
import { showPanel } from "./window.js";

/**
 * Fire a prepared check. With no one to fire it at, open it in the panel.
 * @param {string} id
 * @param {ReturnType<typeof selectedActors>} [actors]
 * @returns {Promise<string[]>} The ids of the checks.
 */
export async function fire(id, actors = selectedActors()) {
  const prepared = link.mirror.prepared.get(id);
  if (!prepared)
    throw new Error(t(link.status === "online" ? "foundry.noSuchPrepared" : "error.offline"));
  const characters = await introduce(actors);
  if (!characters.length) {
    await openPanel([], { terms: prepared.terms, prepared });
    return [];
  }
  const { checks } = await link.request("fire", { prepared_id: id, characters });
  const inChat = await link.request("look", { check: checks[0], call: true, scope: "recap" });
  const told = inChat.checks.filter(({ status }) => status === "rolled");
  if (told.length < checks.length || prepared.then) await showPanel();
  return checks;
}

/**
 * A macro seldom catches errors, so they are shown as well as thrown.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...given: Arguments) => Promise<Result>} work
 */
function reported(work) {
  return (/** @type {Arguments} */ ...given) =>
    work(...given).catch((error) => {
      report(error);
      throw error;
    });
}

export function publishApi() {
  // A macro is not told of the click on the hotbar that ran it.
  /** @type {MouseEvent | undefined} */
  let click;
  addEventListener("click", (event) => (click = event), { capture: true });
  /** @type {typeof fire} */
  const fireOnce = (...given) => {
    if (click?.detail && performance.now() - click.timeStamp < DOUBLE_MS) shield(click);
    return fire(...given);
  };
  const api = {
    open: reported(() => openPanel()),
    fire: reported(fireOnce),
    rollInitiative: reported(rollInitiative),
    post: reported(async (/** @type {string} */ text, { toGm = false } = {}) => {
      await link.request("post", { text, audience: toGm ? "gm" : "table" });
    }),
    request: link.request.bind(link),
  };
  Object.assign(game.modules.get("veilroll") ?? {}, { api });
  link.mirror.on("entry", (entry) =>
    Hooks.callAll(
      entry.view === "post" ? "veilroll.post" : "veilroll.check",
      structuredClone(entry),
    ),
  );
  link.on("status", () => Hooks.callAll("veilroll.status", link.status));
}
