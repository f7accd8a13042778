// All that the interface holds, as plain values by name. None of it is kept in elements.

/**
 * @template Value
 * @typedef {object} Cell Its value is replaced, never changed in place.
 * @property {() => Value} get
 * @property {(value: Value) => void} set
 * @property {(step: (value: Value) => Value) => void} step
 */

/** @type {Map<string, unknown>} */
const values = new Map();
/** @type {Set<string> | undefined} */
let read;
/** @type {(name: string) => void} */
let watcher = () => {};

/**
 * Two cells with one name are the same cell.
 * @template Value
 * @param {string} name
 * @param {Value} initial
 * @returns {Cell<Value>}
 */
export function cell(name, initial) {
  const current = () => (values.has(name) ? /** @type {Value} */ (values.get(name)) : initial);
  /** @param {Value} value */
  const set = (value) => {
    if (value === current()) return;
    if (value === initial) values.delete(name);
    else values.set(name, value);
    touch(name);
  };
  return {
    get() {
      dependOn(name);
      return current();
    },
    set,
    step: (step) => set(step(current())),
  };
}

/**
 * A cell that starts with nothing in it.
 * @param {string} name
 * @returns {Cell<any>}
 */
export function emptyCell(name) {
  return cell(name, undefined);
}

/** @param {string} name Of something kept elsewhere, which is `touch`ed when it changes. */
export function dependOn(name) {
  read?.add(name);
}

/** @param {string} name */
export function touch(name) {
  watcher(name);
}

/** @param {typeof watcher} listener */
export function watch(listener) {
  watcher = listener;
}

/**
 * @template Result
 * @param {() => Result} work
 * @returns {[Result, Set<string>]} With the names that it read.
 */
export function noting(work) {
  const [outer, names] = [read, (read = new Set())];
  try {
    return [work(), names];
  } finally {
    read = outer;
  }
}

export function forgetEverything() {
  const names = [...values.keys()];
  values.clear();
  names.forEach(touch);
}
