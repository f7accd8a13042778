"""Bringing a backup back, with no terminal."""

import asyncio
import shutil
import threading

import pytest

from tests.support.process import started, veilroll
from tests.support.wire import Game
from veilroll.store import backups, copies
from veilroll.testing import local_bridge


async def history(game, user="gm"):
    return [check["id"] for check in (await (await game.again(user)).ok("history"))["checks"]]


async def test_restore_takes_every_table_back_and_can_be_undone(game, bridge):
    host, first = await game.wires.host(bridge), (await game.call())["id"]
    made = (await host.ok("back_up"))["made"]
    second = (await game.call())["id"]
    await bridge.token("later")
    await game.gm.ok("revoke", user="other")

    restored = await host.ok("restore", file=made)
    assert [table["name"] for table in restored["tables"]] == ["main"]
    for wire in (host, game.gm, game.owner):
        await wire.drained()
        assert wire.socket.close_code == 1012
    assert await history(game) == await history(game, "owner") == [first]
    assert (await game.again("other")).welcome["code"] == "unauthorized"
    game.gm = await game.again("gm")
    third = (await game.call())["id"]
    assert await history(game) == [third, first]

    host = await game.wires.hello(game.url, host=True, token=host.welcome["token"])
    undone = await host.ok("restore", file=restored["made"])
    assert [table["name"] for table in undone["tables"]] == ["later", "main"]
    assert await history(game) == [second, first]


async def test_backup_of_an_older_format_is_brought_up_to_date(bridge, wires, pytestconfig):
    sample = pytestconfig.rootpath / "tests/store/format-1.db"
    shutil.copy(sample, bridge.data / "veilroll-old.db")
    tables = (await (await wires.host(bridge)).ok("restore", file="veilroll-old.db"))["tables"]
    gm = await wires.hello(bridge.url, token=await bridge.token(tables[0]["name"]))
    assert len(gm.welcome["state"]["characters"]) == tables[0]["characters"] > 0


@pytest.mark.parametrize("file", ["veilroll-torn.db", "veilroll.db", "../veilroll-outside.db"])
async def test_file_that_is_no_whole_backup_disturbs_no_one(game, bridge, file):
    host = await game.wires.host(bridge)
    whole = (bridge.data / (await host.ok("back_up"))["made"]).read_bytes()
    (bridge.data / "veilroll-torn.db").write_bytes(whole[:20_000])
    (bridge.data.parent / "veilroll-outside.db").write_bytes(whole)
    assert (await host.error("restore", file=file))["code"] in ("storage", "not_found")
    assert (await game.call())["status"] == "rolled"
    await host.ok("list_tables")


async def test_restore_that_fails_leaves_the_tables_as_they_were(game, bridge, monkeypatch):
    host = await game.wires.host(bridge)
    made, check = (await host.ok("back_up"))["made"], (await game.call())["id"]

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(copies, "copy", full)
    assert "No space" in (await host.error("restore", file=made))["message"]
    await game.gm.drained()
    assert await history(game) == [check]


async def test_bridge_stops_in_the_middle_of_a_restore(tmp_path, wires, monkeypatch):
    begun, go_on, put_in_place = threading.Event(), threading.Event(), backups.put_in_place

    def slowly(*paths):
        begun.set()
        go_on.wait(10)
        return put_in_place(*paths)

    monkeypatch.setattr(backups, "put_in_place", slowly)
    async with local_bridge(tmp_path) as bridge:
        game = await Game.start(wires, bridge.url, await bridge.token(), bridge.dice)
        host, other = await wires.host(bridge), await wires.host(bridge)
        made = (await host.ok("back_up"))["made"]
        await game.call()
        for wire in (host, other):
            await wire.send("restore", file=made)
        await asyncio.to_thread(begun.wait, 10)
        asyncio.get_running_loop().call_later(0.1, go_on.set)
    assert len(list(tmp_path.glob("veilroll-replaced-*.db"))) == 1
    async with local_bridge(tmp_path) as bridge:
        game.url = bridge.url
        assert await history(game) == []


@pytest.mark.parametrize("damaged", [b"", b"some words " * 1000], ids=["emptied", "overwritten"])
def test_start_offers_the_newest_whole_backup_of_a_damaged_database(tmp_path, monkeypatch, damaged):
    monkeypatch.setenv("VEILROLL_DATA", str(tmp_path))
    monkeypatch.setenv("VEILROLL_PORT", "0")
    for table, name in (("older", "veilroll-b.db"), ("newer", "veilroll-a.db")):
        veilroll("token", table)
        veilroll("backup", tmp_path / name)
    for name in ("veilroll-torn.db", "veilroll.db"):
        (tmp_path / name).write_bytes(damaged)

    declined = veilroll("start", input="\n")
    assert (declined.returncode, "veilroll-a.db" in declined.stdout) == (1, True)
    assert (tmp_path / "veilroll.db").read_bytes() == damaged

    with started(typed="y") as printed:
        assert "is listening" in printed
        assert "newer" in veilroll("tables").stdout
    assert next(tmp_path.glob("veilroll-replaced-*.db")).read_bytes() == damaged
