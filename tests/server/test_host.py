"""The host's credential, and what the host does to tables and backups while the bridge runs."""

import asyncio
import os
import re
import sqlite3
import time
from contextlib import closing

import pytest

from tests.support.process import BridgeProcess, veilroll
from tests.support.wire import STRENGTH, Game, host_code
from veilroll.server import host as hosting
from veilroll.store import backups


async def until(holds):
    while not (found := holds()):
        await asyncio.sleep(0.05)
    return found


def rows(path, select):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(select).fetchall()


async def run(*arguments):
    return await asyncio.to_thread(veilroll, *arguments)


async def test_only_a_code_from_the_data_folder_makes_a_host(game, bridge):
    async def welcome(**hello):
        return (await game.wires.hello(game.url, **hello)).welcome

    pairing = (await game.gm.ok("pair"))["code"]
    named_host = (await game.gm.ok("invite", user="host", name="Host", role="gm"))["token"]
    code = await host_code(bridge.data)
    for hello in (
        {"host": True},
        {"host": True, "token": game.tokens["gm"]},
        {"host": True, "token": named_host},
        {"host": True, "code": pairing},
        {"host": True, "token": code},
        {"code": code},
        {"code": code, "foundry": True},
    ):
        assert (await welcome(**hello))["code"] == "unauthorized", hello
    assert (await welcome(host=True, code=code, foundry=True))["code"] == "invalid"
    token = (await welcome(host=True, code=code))["token"]
    for hello in ({"host": True, "code": code}, {"token": token}, {"token": token, "as": "owner"}):
        assert (await welcome(**hello))["code"] == "unauthorized", hello

    host = await game.wires.hello(game.url, host=True, token=token)
    opened = await game.wires.hello(
        game.url, code=(await host.ok("open_table", table="MAIN"))["code"]
    )
    assert (opened.welcome["table"], (await opened.error("list_tables"))["code"]) == (
        "main",
        "forbidden",
    )
    await host.ok("sign_out")
    assert (await welcome(host=True, token=token))["code"] == "unauthorized"


async def test_renamed_table_keeps_its_people_and_stays_the_usual_one(game, bridge):
    await bridge.token("other")
    assert "already" in (await run("rename-table", "main", " OTHER", "--data", bridge.data)).stderr
    assert "no table" in (await run("rename-table", "none", "x", "--data", bridge.data)).stderr
    await run("rename-table", "Main", "Friday\x1b[2J", "--data", bridge.data)
    check = await game.call()
    day = time.strftime("%Y-%m-%d", time.localtime(check["at"] / 1000))
    listed = (await run("tables", "--data", bridge.data)).stdout.splitlines()
    assert [line.split(None, 3) for line in listed[1:]] == [
        [day, "3", "2", "Friday [2J"],
        ["never", "0", "0", "other"],
    ]
    token = (await run("token", "--data", bridge.data)).stdout
    while (await game.wires.hello(game.url, token=token)).welcome["table"] != "Friday\x1b[2J":
        await asyncio.sleep(0.1)


@pytest.mark.parametrize("through", ["command", "socket"])
async def test_deleted_table_is_gone_but_for_its_backup(tmp_path, wires, through):
    with BridgeProcess(tmp_path / "data") as bridge:
        kept, game = [
            await Game.start(wires, bridge.url, bridge.token(t)) for t in ("kept", "lost")
        ]
        for n in range(1100):  # Some indexed, and some not.
            await game.gm.send("call", characters=["pc"], terms=STRENGTH, label=f"doomed {n}")
        await game.gm.ok("revoke", user="other")
        await kept.gm.ok("post", text="Kept")
        if through == "command":
            printed = (await run("delete-table", "LOST", "--data", bridge.data)).stdout
        else:
            printed = (await (await wires.host(bridge)).ok("delete_table", table="LOST"))["made"]
        backup = bridge.data / re.search(r"veilroll-before-deleting[\d-]+\.db", printed)[0]
        await game.owner.drained()
        assert game.owner.frames[-1]["message"] == "This table has been deleted."
        assert (await game.again("gm")).welcome["code"] == "unauthorized"
        path = bridge.data / "veilroll.db"
        await until(lambda: rows(path, "SELECT count(*) FROM entries WHERE body != ''") == [(1,)])
        assert rows(path, "SELECT * FROM finder WHERE finder MATCH 'doomed'") == []
        assert len(rows(path, "SELECT * FROM documents WHERE collection = 'characters'")) == 2
        heir = await wires.hello(bridge.url, token=bridge.token("lost"))
        assert (heir.welcome["state"]["characters"], (await heir.ok("history"))["checks"]) == (
            [],
            [],
        )
        assert len((await kept.gm.ok("history", posts=True))["posts"]) == 1
    assert veilroll("restore", backup, "--data", bridge.data).returncode == 0
    with BridgeProcess(bridge.data) as bridge:
        game.url = bridge.url
        page = await (await game.again("owner")).ok("history", limit=1)
        assert page["checks"][0]["label"] == "doomed 1099"


@pytest.mark.parametrize("command", [["rename-table", "main", "new"], ["delete-table", "main"]])
async def test_revoked_player_stays_out_of_a_backup_with_the_old_name(tmp_path, wires, command):
    with BridgeProcess(tmp_path / "data") as bridge:
        game = await Game.start(wires, bridge.url, bridge.token())
        veilroll("backup", tmp_path / "old.db", "--data", bridge.data)
        await game.gm.ok("revoke", user="owner")
    for arguments in (command, ["restore", tmp_path / "old.db"]):
        assert veilroll(*arguments, "--data", bridge.data).returncode == 0
    with BridgeProcess(bridge.data) as bridge:
        game.url = bridge.url
        relayed = [await game.again("gm", **{"as": user}) for user in ("owner", "other")]
        assert [wire.welcome["type"] for wire in relayed] == ["error", "welcome"]


async def test_table_is_not_deleted_if_it_cannot_be_backed_up(game, bridge, monkeypatch):
    host = await game.wires.host(bridge)
    monkeypatch.setattr("shutil.disk_usage", lambda _: type("Usage", (), {"free": 0}))
    assert "no room" in (await host.error("delete_table", table="main"))["message"]
    assert [table["name"] for table in (await host.ok("list_tables"))["tables"]] == ["main"]
    while "no room" not in (await host.ok("list_tables")).get("trouble", ""):
        await asyncio.sleep(0.1)
    await game.call()


async def test_each_day_of_play_is_backed_up_and_the_latest_are_kept(bridge, wires, monkeypatch):
    monkeypatch.setattr(hosting, "BACKUP_SECONDS", 0)
    old = [bridge.data / f"veilroll-daily-2001-01-{day:02}.db" for day in range(1, 10)]
    mine, abandoned = (
        bridge.data / "veilroll-2001-01-01-120000.db",
        bridge.data / "veilroll-x.partial",
    )
    for path in (*old, mine, abandoned):
        path.touch()
        os.utime(path, (0, 0))
    game = await Game.start(wires, bridge.url, await bridge.token(), bridge.dice)
    await until(lambda: not old[0].exists())
    today = backups.listed(bridge.data)[0]
    assert set(backups.listed(bridge.data)) == {today, mine, *old[1 - backups.DAYS_KEPT :]}
    assert not abandoned.exists()
    assert os.name == "nt" or today.stat().st_mode & 0o077 == 0
    await game.call()
    await until(lambda: rows(backups.listed(bridge.data)[0], "SELECT * FROM entries"))


def test_bridge_says_where_backups_go_and_prints_the_hosts_link(tmp_path):
    with BridgeProcess(tmp_path / "data") as bridge:
        assert "veilroll-daily-" in bridge.banner
        for printed in (bridge.banner, veilroll("host", "--data", bridge.data).stdout):
            assert f"{bridge.address}/host#code=" in printed
    assert "no database" in veilroll("tables", "--data", tmp_path / "none").stderr


async def test_demo_is_never_written_over_a_table_of_the_same_name(game, bridge):
    await bridge.token("Demo")
    assert "of your own" in (await (await game.wires.host(bridge)).error("open_demo"))["message"]


@pytest.mark.parametrize("typed", ["Data", "~nobody-at-all/x", "/\0", "{}/veilroll.db"])
async def test_module_is_not_installed_where_no_foundry_is(wires, bridge, typed):
    error = await (await wires.host(bridge)).error(
        "install_module", folder=typed.format(bridge.data)
    )
    assert (error["field"], (bridge.data / "veilroll.foundry").exists()) == ("folder", False)
