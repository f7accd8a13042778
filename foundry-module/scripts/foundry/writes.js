// The steward's writes to Foundry, which can be slow, can fail, and can outlast its term.
import { link, report } from "./session.js";

const RETRY_MS = [250, 500, 1000, 2000, 4000, 8000];

/** A failure that trying again would not cure. */
export class Hopeless extends Error {}

/** @type {Map<string, Promise<unknown>>} */
const lanes = new Map();

/**
 * Make a write after all that came before it in its lane, trying several times. It is dropped if
 * this steward's term ends first: the bridge sends the next steward whatever was not confirmed.
 * @template Result
 * @param {string} lane
 * @param {() => Promise<Result>} write It must see whether an earlier try has landed.
 * @param {(result: Result) => unknown} landed
 * @param {(error: unknown) => unknown} failed
 */
export function queueWrite(lane, write, landed, failed) {
  const term = link.steward;
  const serving = () => term && link.steward === term;
  const insist = async () => {
    for (let tries = 0; serving(); tries++) {
      const [outcome] = await Promise.allSettled([write()]);
      if (outcome.status === "fulfilled") return landed(outcome.value);
      const last = outcome.reason instanceof Hopeless || tries === RETRY_MS.length;
      if (last) return serving() && failed(outcome.reason);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS[tries]));
    }
  };
  const before = lanes.get(lane) ?? Promise.resolve();
  lanes.set(
    lane,
    before.then(insist).catch((error) => serving() && report(error)),
  );
}
