// What this page has seen Foundry do, for the self-check.

/** @type {Set<string>} */
export const seen = new Set();
