"""Whatever fails, the bridge goes on, and the failure is its own request's alone."""

import asyncio
import os
import signal
from contextlib import ExitStack

import pytest

from tests.support.process import BridgeProcess
from tests.support.wire import STRENGTH, Game

CALL = {"characters": ["pc"], "terms": STRENGTH}


@pytest.mark.parametrize("fate", ["full disk", "reader gone", "reader asleep"])
async def test_bridge_outlives_its_log(tmp_path, wires, fate):
    with ExitStack() as stack:
        reader, writer = [
            stack.enter_context(os.fdopen(*end)) for end in zip(os.pipe(), "rw", strict=True)
        ]
        if fate == "reader gone":
            reader.close()
        log = stack.enter_context(open("/dev/full", "w")) if fate == "full disk" else writer  # noqa: PTH123
        bridge = stack.enter_context(BridgeProcess(tmp_path / "data", stderr=log))
        game = await Game.start(wires, bridge.url, bridge.token())
        for _ in range(200):  # More lines than a pipe holds.
            await (await game.again("gm", **{"as": "𝄞" * 200})).socket.close()
        await game.gm.ok("call", **CALL)
        bridge.process.send_signal(signal.SIGINT)
        assert await asyncio.to_thread(bridge.process.wait, 20) == 0
