"""The benchmark: `python3 check.py --benchmark [PART...]`. All of its load stays on loopback."""

import asyncio
import inspect
import subprocess
import sys

from tests.benchmark import dungeon, floods, packs, parsers, release, screens, sockets, versus

ROUNDS = 3
PARTS = {
    part.__name__: part
    for part in (
        versus.throughput,
        versus.latency,
        versus.memory,
        sockets.flat,
        sockets.history,
        sockets.odds,
        sockets.requests,
        packs.packs,
        dungeon.dungeon,
        floods.floods,
        parsers.parsers,
        screens.screens,
        screens.commands,
        release.upgrade,
    )
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No such part: {', '.join(unknown)}. The parts are: {', '.join(PARTS)}.")
if not (versus.HERE / "node_modules").exists():
    subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=versus.HERE, check=True)
for name in sys.argv[1:] or PARTS:
    print(f"\n{name}", flush=True)
    if inspect.iscoroutine(running := PARTS[name](ROUNDS)):
        asyncio.run(running)
