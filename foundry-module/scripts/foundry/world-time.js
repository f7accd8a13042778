import { link, report } from "./session.js";

export function followWorldTime() {
  const send = () => {
    if (link.steward)
      link.request("world_time", { seconds: Math.floor(game.time.worldTime) }).catch(report);
  };
  link.on("steward", send);
  Hooks.on("updateWorldTime", send);
}
