/** @type {(key: string) => string} */
let lookUp = (key) => key;

/** @param {typeof lookUp} source Takes a full key of `lang/en.json`, such as `VEILROLL.call.ask`. */
export function useStrings(source) {
  lookUp = source;
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  return lookUp(`VEILROLL.${key}`).replace(/\{(\w+)\}/g, (all, name) => `${values[name] ?? all}`);
}

/** @param {string} key */
export function has(key) {
  return lookUp(`VEILROLL.${key}`) !== `VEILROLL.${key}`;
}

/** @param {number} value */
export function signed(value) {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** @param {string} id Such as `near_success`. */
export function spelled(id) {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
}

/**
 * Whether each typed word occurs in the text, whatever its case and accents.
 * @param {string} text
 * @param {string} typed
 */
export function matches(text, typed) {
  const haystack = plain(text);
  return plain(typed)
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}

/**
 * Without its case and accents.
 * @param {string} text
 */
export function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();
}
