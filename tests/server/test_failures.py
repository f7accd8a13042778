"""Whatever fails, the bridge goes on, and the failure is its own request's alone."""

import asyncio
import os
import signal
import sqlite3
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.process import BridgeProcess
from tests.support.wire import STRENGTH, Game
from veilroll import limits
from veilroll.server.room import Room
from veilroll.server.socket import Socket
from veilroll.store.store import Store

CALL = {"characters": ["pc"], "terms": STRENGTH}


@pytest.mark.parametrize("fate", ["full disk", "reader gone", "reader asleep"])
@pytest.mark.unix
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


@pytest.fixture
def db(bridge):
    with closing(sqlite3.connect(bridge.data / "veilroll.db", isolation_level=None)) as opened:
        yield opened


async def test_write_that_fails_midway_costs_no_other_request(game, bridge, db):
    elsewhere = await Game.start(game.wires, game.url, await bridge.token("elsewhere"))
    db.execute(
        "CREATE TRIGGER spoil BEFORE INSERT ON entries WHEN new.words LIKE '%doomed%'"
        " BEGIN SELECT raise(FAIL, 'spoilt'); END"
    )
    before, doomed = await game.state(), {"kind": "attune", "item": "ring"}
    for n in range(100):
        await elsewhere.gm.send("post", text=str(n))
        if n % 20 == 0:
            await game.gm.send("call", characters=["pc"], terms=doomed, label="doomed", dice=[99])
            await game.gm.send("post", text=str(n))
    for wire, count in ((elsewhere.gm, range(100)), (game.gm, range(0, 100, 20))):
        page = await wire.ok("history", posts=True, limit=200)
        pushed = [frame["post"] for frame in wire.frames if frame["type"] == "post"]
        assert (page["checks"], page["posts"][::-1]) == ([], pushed)
        assert [post["parts"] for post in pushed] == [[str(n)] for n in count]
    assert [frame["code"] for frame in game.gm.frames if "code" in frame] == ["internal"] * 5
    assert await game.state() == before


@pytest.mark.unix
async def test_request_too_large_for_the_disk_fails_alone(tmp_path, wires):
    with BridgeProcess(tmp_path / "data") as bridge:
        game, elsewhere = [await Game.start(wires, bridge.url, bridge.token(t)) for t in "ab"]
        party = [f"c{n}" for n in range(100)]
        for id in party:
            await game.sheet(id=id)
        with closing(sqlite3.connect(bridge.data / "veilroll.db")) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        bridge.limit_files(10**6)
        bridge.process.send_signal(signal.SIGSTOP)  # So that they share a round.
        await game.gm.send("call", id="large", characters=party, terms=STRENGTH, note="𝄞" * 4000)
        await elsewhere.gm.send("post", id="small", text="Hello")
        bridge.process.send_signal(signal.SIGCONT)
        for wire in (game.gm, elsewhere.gm):
            await wire.ok("history")
        (large,) = [frame for frame in game.gm.frames if frame.get("id") == "large"]
        assert (large["code"], "disk" in large["message"]) == ("storage", True)
        assert [frame["type"] for frame in elsewhere.gm.frames] == ["post", "ok", "ok"]


async def test_another_programs_lock_delays_only_changes_and_is_named(game, db, monkeypatch):
    db.execute("BEGIN IMMEDIATE")
    await game.gm.send("edit_character", character="pc")  # Only its answer is written.
    await game.gm.send("call", **CALL)
    assert (await game.owner.ok("history"))["checks"] == []
    assert (await game.again("other")).welcome["type"] == "welcome"
    db.execute("ROLLBACK")
    assert len((await game.gm.ok("history"))["checks"]) == 1
    assert [frame for frame in game.gm.frames if "code" in frame] == []

    monkeypatch.setattr(limits, "LOCK_MILLISECONDS", 50)
    before = await game.state()
    db.execute("BEGIN IMMEDIATE")
    refusal = await game.gm.error("edit_character", character="pc", name="Renamed")
    assert (refusal["code"], "locked" in refusal["message"]) == ("storage", True)
    assert "disk" not in refusal["message"]
    assert await game.state() == before


def failing_once(monkeypatch, owner, name):
    def fail(*_, **__):
        monkeypatch.undo()
        raise MemoryError

    monkeypatch.setattr(owner, name, fail)


@pytest.mark.parametrize(("owner", "name"), [(Room, "push"), (Socket, "write")])
async def test_fault_in_delivery_drops_only_who_missed_it(game, bridge, monkeypatch, owner, name):
    elsewhere = await Game.start(game.wires, game.url, await bridge.token("elsewhere"))
    failing_once(monkeypatch, owner, name)
    with pytest.raises(ConnectionClosed):
        await game.gm.ok("call", id="once", **CALL)
    await elsewhere.gm.ok("call", **CALL)
    again = await game.again("gm")
    await again.ok("call", id="once", **CALL)
    assert len((await again.ok("history"))["checks"]) == 1


@pytest.mark.parametrize("name", ["write", "commit"])
async def test_want_of_memory_is_named_and_outlived(game, monkeypatch, name):
    failing_once(monkeypatch, Store, name)
    assert "out of memory" in (await game.gm.error("call", **CALL))["message"]
    await game.gm.ok("call", **CALL)
    assert len(await game.owner.checks()) == 1
