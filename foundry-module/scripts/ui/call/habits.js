/** @import * as P from "#protocol" */

/** The GM's last settings, kept in their own browser. */
export class Habits {
  /** @type {{kind: string} | undefined} */
  terms;
  /** @type {P.Check["audience"]} */
  audience = "table";
  ask = true;
  /** @type {Partial<Record<P.Check["disclosure"], P.Check["disclosure"]>>} */
  chosenOver = {};
  #key;

  /** @param {string} key In `localStorage`. */
  constructor(key) {
    this.#key = key;
    Object.assign(this, JSON.parse(localStorage.getItem(key) ?? "{}"));
  }

  /**
   * A chosen level holds only until the table's default changes.
   * @param {P.Check["disclosure"]} byDefault
   */
  level(byDefault) {
    return this.chosenOver[byDefault] ?? byDefault;
  }

  /**
   * @param {P.Check["disclosure"]} level
   * @param {P.Check["disclosure"]} byDefault
   */
  choose(level, byDefault) {
    this.chosenOver = { [byDefault]: level };
  }

  /** @param {Partial<Pick<Habits, "terms" | "audience" | "ask">>} used */
  keep(used) {
    localStorage.setItem(this.#key, JSON.stringify(Object.assign(this, used)));
  }
}
