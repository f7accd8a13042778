import asyncio
import os
import signal
from random import Random

import pytest

from tests.support.process import BridgeProcess, veilroll
from tests.support.wire import STRENGTH, Game
from veilroll.testing import local_bridge

CALL = {"characters": ["pc"], "terms": STRENGTH}
KILLS = int(os.environ.get("VEILROLL_KILLS", 10 if os.environ.get("CI") else 100))


async def whole_history(wire):
    checks, page = [], {"next_id": None}
    while "next_id" in page:
        page = await wire.ok("history", limit=200, before=page["next_id"])
        checks += page["checks"]
    return checks


async def test_killed_bridge_loses_no_answer_and_rolls_nothing_twice(tmp_path, wires):
    chance, data = Random(0), tmp_path / "data"
    with BridgeProcess(data) as bridge:
        token = bridge.token()
        await Game.start(wires, bridge.url, token)
    answers, shown, sent, cut_short = {}, {}, [], 0
    for life in range(KILLS + 1):
        with BridgeProcess(data) as bridge:
            gm = await wires.hello(bridge.url, token=token)
            for request_id in sent[-150:]:
                answer = await gm.ok("call", id=request_id, label=request_id, **CALL)
                assert answers.setdefault(request_id, answer) == answer
            if life == KILLS:
                kept = await whole_history(gm)
                break
            gm.frames.clear()
            for request_id in (f"{life}-{n}" for n in range(150)):
                sent.append(await gm.send("call", id=request_id, label=request_id, **CALL))
            await asyncio.sleep(chance.random() * 0.004)
        frames = await gm.drained()
        answers |= {frame["id"]: frame for frame in frames if frame["type"] == "ok"}
        shown |= {f["check"]["id"]: f["check"] for f in frames if f["type"] == "check"}
        cut_short += len(frames) < 300
    assert cut_short
    assert [check["label"] for check in reversed(kept)] == sent
    assert {check["label"]: [check["id"]] for check in kept} == {
        i: a["checks"] for i, a in answers.items()
    }
    assert {check["id"]: check for check in kept if check["id"] in shown} == shown


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.unix
async def test_signal_finishes_what_is_in_flight_and_closes_cleanly(tmp_path, wires, stop):
    with BridgeProcess(tmp_path / "data") as bridge:
        game = await Game.start(wires, bridge.url, bridge.token())
        for _ in range(500):
            await game.gm.send("call", **CALL)
        await game.gm.receive()
        bridge.process.send_signal(stop)
        answered = [
            frame["checks"][0] for frame in await game.gm.drained() if frame["type"] == "ok"
        ]
        assert game.gm.socket.close_code == 1001
        assert await asyncio.to_thread(bridge.process.wait, 20) == 0
    log = bridge.log.read_text()
    assert "Traceback" not in log
    assert not [token for token in game.tokens.values() if token in log + bridge.banner]
    with BridgeProcess(bridge.data) as bridge:
        gm = await wires.hello(bridge.url, token=game.tokens["gm"])
        assert [check["id"] for check in await whole_history(gm)] == answered[::-1]


@pytest.mark.unix
async def test_full_disk_tells_no_one_and_recovers_without_a_restart(tmp_path, wires):
    bars = {"characters": ["pc"], "terms": {"kind": "bend_bars", "obstacle": "gate"}, "dice": [99]}
    with BridgeProcess(tmp_path / "data") as bridge:
        game = await Game.start(wires, bridge.url, bridge.token())
        await game.gm.ok("call", **CALL)
        await game.owner.news()
        before = await game.state()
        bridge.limit_files((bridge.data / "veilroll.db-wal").stat().st_size)
        await game.gm.send("call", id="bars", **bars)
        assert len((await game.gm.ok("history"))["checks"]) == 1
        assert [frame["code"] for frame in game.gm.frames if frame.get("id") == "bars"] == [
            "storage"
        ]
        assert (await game.owner.news(), await game.state()) == ([], before)

        bridge.limit_files()
        await game.gm.ok("call", id="bars", **bars)
        assert len(await game.owner.checks()) == 1
        remembered = await game.state()
    with BridgeProcess(bridge.data) as bridge:
        assert (await wires.hello(bridge.url, token=game.tokens["gm"])).welcome[
            "state"
        ] == remembered


async def test_table_is_the_same_after_a_restart(tmp_path, wires):
    async with local_bridge(tmp_path) as bridge:
        game = await Game.start(wires, bridge.url, await bridge.token(), bridge.dice)
        await game.call({"kind": "attune", "item": "ring"}, 99)
        contest = {"kind": "contest", "attribute": "str", "opponent": "npc"}
        waiting = await game.call(contest, 10, ask=True)
        for n in range(70):
            await game.gm.ok("call", id=str(n), **CALL)
        first = await game.gm.ok("call", id="0", **CALL)
        await asyncio.sleep(0.4)  # The indexes catch up in a pause.
        before = [await game.state("gm"), await game.state("owner"), await whole_history(game.gm)]
    async with local_bridge(tmp_path) as bridge:
        game.url = bridge.url
        gm = await game.again("gm")
        assert await gm.ok("call", id="0", **CALL) == first
        assert [
            await game.state("gm"),
            await game.state("owner"),
            await whole_history(gm),
        ] == before
        await gm.ok("roll", check=waiting["id"])
        assert (await gm.view(waiting["id"]))["target"] == 16


async def test_backup_of_a_running_bridge_restores(tmp_path, wires):
    data, backup = tmp_path / "data", tmp_path / "saved game.db"
    with BridgeProcess(data) as bridge:
        game = await Game.start(wires, bridge.url, bridge.token())
        await game.gm.ok("call", label="kept", **CALL)
        assert veilroll("backup", backup, "--data", data).returncode == 0
        await game.gm.ok("call", label="later", **CALL)
        assert "exists already" in veilroll("backup", backup, "--data", data).stderr
        assert "already running" in veilroll("restore", backup, "--data", data).stderr

    async def labels_after_restoring(file):
        assert veilroll("restore", file, "--data", data).returncode == 0
        with BridgeProcess(data) as bridge:
            gm = await wires.hello(bridge.url, token=game.tokens["gm"])
            return [check["label"] for check in await whole_history(gm)]

    assert await labels_after_restoring(backup) == ["kept"]
    (replaced,) = data.glob("veilroll-replaced-*.db")
    assert await labels_after_restoring(replaced) == ["later", "kept"]


async def test_restoring_lets_no_one_back_in(tmp_path, wires):
    data, backup = tmp_path / "data", tmp_path / "backup.db"
    with BridgeProcess(data) as bridge:
        game = await Game.start(wires, bridge.url, bridge.token())
        laptop, code = bridge.token(), (await game.gm.ok("pair"))["code"]
        phone = await game.again("other", exchange=True)
        veilroll("backup", backup, "--data", data)
        await wires.hello(bridge.url, code=code)
        await phone.ok("sign_out")
        for user in ("gm", "owner"):
            await game.gm.ok("revoke", user=user)
    hellos = [
        {"token": game.tokens["gm"]},
        {"token": game.tokens["other"]},
        {"token": game.tokens["owner"]},
        {"token": game.tokens["gm"], "as": "owner"},
        {"token": laptop},
        {"token": phone.welcome["token"]},
        {"code": code},
    ]
    for _ in range(2):
        assert "damaged" not in veilroll("restore", backup, "--data", data).stdout
        with BridgeProcess(data) as bridge:
            answers = [(await wires.hello(bridge.url, **hello)).welcome["type"] for hello in hellos]
            assert answers == ["welcome"] * 2 + ["error"] * 5
    for part in data.glob("veilroll.db*"):
        part.write_bytes(b"torn" * 2000)
    assert "Revoke them again" in veilroll("restore", backup, "--data", data).stdout


async def test_repeat_gets_its_first_answer_long_afterwards(tmp_path, wires):
    async def answers(bridge, token):
        gm = await wires.hello(bridge.url, token=token)
        for number in range(1100):  # More than may wait for the index.
            await gm.send("call", id=str(number), **CALL)
        await gm.ask("look", check="")
        return [frame["checks"] for frame in gm.frames if frame["type"] == "ok"]

    async with local_bridge(tmp_path) as bridge:
        await Game.start(wires, bridge.url, token := await bridge.token())
        first = await answers(bridge, token)
        assert len(first) == 1100
        assert await answers(bridge, token) == first
    async with local_bridge(tmp_path) as bridge:
        assert await answers(bridge, token) == first


async def test_check_can_be_read_in_the_round_that_makes_it(game):
    await game.gm.send("call", label="Fresh", **CALL)
    await game.gm.send("history", id="all")
    found = await game.gm.ok("history", search="fresh")
    (listed,) = [frame for frame in game.gm.frames if frame.get("id") == "all"]
    assert [check["label"] for check in listed["checks"] + found["checks"]] == ["Fresh"] * 2
