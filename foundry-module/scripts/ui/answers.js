import { emptyCell } from "./state.js";

/**
 * @template Value
 * @typedef {{value?: Value, error?: unknown, fresh: boolean}} Answer
 */

/** @type {Set<string>} */
const asking = new Set();

/**
 * For a view that shows what the bridge says of something. It is asked whenever the question
 * changes, one question at a time, and the last answer stands meanwhile.
 * @template Value
 * @param {string} name
 * @param {unknown} question All that the answer depends on.
 * @param {() => Promise<Value>} ask
 * @returns {Answer<Value> | undefined}
 */
export function answerTo(name, question, ask) {
  /** @type {import("./state.js").Cell<{asked: string, value?: Value, error?: unknown} | undefined>} */
  const held = emptyCell(`answer to ${name}`);
  const [last, asked] = [held.get(), JSON.stringify(question)];
  if (last?.asked !== asked && !asking.has(name)) {
    asking.add(name);
    ask()
      .then(
        (value) => ({ value }),
        (error) => ({ error }),
      )
      .then((answer) => {
        asking.delete(name);
        held.set({ asked, ...answer });
      });
  }
  return last && { ...last, fresh: last.asked === asked };
}
