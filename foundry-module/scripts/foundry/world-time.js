// Game time and the world's clock, each following the other.
import { seen } from "./seen.js";
import { link, report } from "./session.js";
import { queueWrite } from "./writes.js";

const now = () => Math.floor(game.time.worldTime);

export function followWorldTime() {
  const send = () => {
    if (link.steward) link.request("world_time", { seconds: now() }).catch(report);
  };
  link.on("steward", send);
  Hooks.on("updateWorldTime", send);
  Hooks.on("updateWorldTime", () => void seen.add("clock"));
  link.on("world_clock", ({ seconds, only_if: from }) => {
    // If the clock has moved meanwhile, the bridge hears of that and asks again.
    const write = async () => now() === from && (await game.time.advance(seconds - from));
    queueWrite("clock", write, () => {}, report);
  });
}
