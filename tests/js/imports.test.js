import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

test("no file of the module imports itself by way of others", () => {
  const cleared = new Set();
  const visit = (url, path) => {
    const names = [...path, url.href].map((href) => href.split("/scripts/")[1]);
    assert.ok(!path.includes(url.href), names.join(" → "));
    if (cleared.has(url.href)) return;
    const imports = readFileSync(url, "utf8").matchAll(/^(?:import|export) [^;]*? from "(.+)";/gm);
    for (const [, target] of imports) visit(new URL(target, url), [...path, url.href]);
    cleared.add(url.href);
  };
  visit(new URL("../../foundry-module/scripts/veilroll.js", import.meta.url), []);
  assert.ok(cleared.size > 100);
});
