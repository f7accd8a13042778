"""Timings of the page, the module and the command line."""

import asyncio
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmark.tables import filled
from tests.benchmark.timing import milliseconds
from tests.browser.seats import Session, connected, enter
from tests.browser.stand_in.server import World
from tests.browser.support import chromium
from tests.browser.worlds import crusade
from tests.support.process import COMMAND, BridgeProcess

# Resolves to the wall-clock time of the first frame painted after the selector gains a match.
DRAWN = """(selector) => {
  const before = document.querySelectorAll(selector).length;
  globalThis.drawn = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (document.querySelectorAll(selector).length === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
}"""
PRESS = (
    "(selector) => { const at = Date.now(); document.querySelector(selector).click(); return at; }"
)


async def from_press_to_paint(presser, button, watcher, shown):
    await watcher.evaluate(DRAWN, shown)
    pressed = await presser.evaluate(PRESS, button)
    await asyncio.sleep(0.4)  # The driver stays idle, since it shares the machine.
    return await watcher.evaluate("drawn") - pressed


async def screens(_):
    with filled(500, 100_000) as (bridge, token, _):
        async with chromium() as browsers, World(14, **crusade()).served() as world:
            session = await Session.start(browsers, world, f"{bridge.address}/#token={token}")
            call = {
                "characters": ["Actor.fighter"],
                "terms": {"kind": "attribute", "attribute": "str"},
            }
            waits = []
            for _ in range(21):
                await session.request("call", ask=True, **call)
                await asyncio.sleep(0.3)
                roll = (session.one, ".vr-prompt button", session.two, "#chat .vr-narration")
                waits.append(await from_press_to_paint(*roll))
            print(
                f"Roll to another player's chat: median {median(waits)} ms, worst {max(waits)} ms"
            )

            opens = []
            for _ in range(7):
                gm = await enter(browsers, world, "gm", session.gm.context)
                await connected(gm)
                await asyncio.sleep(0.5)
                opens.append(
                    await from_press_to_paint(gm, "#controls button", gm, ".vr-feed .vr-card")
                )
                await gm.close()
            print(f"Panel open, with its feed: median {median(opens)} ms, worst {max(opens)} ms")


async def commands(_):
    async def roll(_):
        subprocess.run(
            [*COMMAND, "roll", "[4d6kh3] [skillroll+10]"], check=True, capture_output=True
        )

    print(f"veilroll roll: {await milliseconds(roll, 11):.0f} ms")

    def start_up(name, folders):
        times = []
        for data in folders:
            began = time.perf_counter()
            with BridgeProcess(data):
                times.append((time.perf_counter() - began) * 1000)
        print(f"veilroll serve, {name}: {median(times):.0f} ms")

    with tempfile.TemporaryDirectory() as folder:
        start_up("new", [Path(folder) / str(n) for n in range(5)])
    with filled(500, 100_000) as (bridge, _, _):
        bridge.kill()
        start_up("100,000 checks", [bridge.data] * 5)
