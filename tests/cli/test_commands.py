import asyncio
import json
import os
import re
import socket
from contextlib import ExitStack, suppress

import pytest

from tests.support.process import BridgeProcess, started, veilroll
from veilroll import __version__, module_files
from veilroll.cli import DEFAULT_PORT, app

VARIABLES = {
    "start": "PORT DATA",
    "serve": "HOST PORT DATA URL DEMO JSON_LOGS",
    "token": "DATA",
    "link": "DATA URL",
    "roll": "DICE JSON",
    "install-module": "",
    "backup": "DATA",
    "restore": "DATA",
    "host": "DATA URL",
    "tables": "DATA",
    "rename-table": "DATA",
    "delete-table": "DATA",
}


def at_home(home):
    windows = {"USERPROFILE": str(home), "WIN_PD_OVERRIDE_LOCAL_APPDATA": f"{home}/.local/share"}
    unset = {"XDG_DATA_HOME": "", "VEILROLL_FOUNDRY_DATA": ""}
    return {**os.environ, "HOME": str(home), **windows, **unset}


@pytest.mark.parametrize("name", app.commands)
def test_command_has_an_example_and_variables(name):
    assert f"Example: veilroll {name}" in veilroll(name, "--help").stdout
    options = [p for p in app.commands[name].params if p.param_type_name == "option"]
    assert {option.envvar for option in options} == {
        f"VEILROLL_{v}" for v in VARIABLES[name].split()
    }


def test_variables_stand_in_for_options_and_arguments(tmp_path):
    (tmp_path / "Data").mkdir()
    given = {"DICE": "4", "JSON": "1", "FOUNDRY_DATA": str(tmp_path)}
    environment = {**os.environ, **{f"VEILROLL_{name}": value for name, value in given.items()}}
    assert json.loads(veilroll("roll", "d6", env=environment).stdout)["rolls"][0]["total"] == 4
    veilroll("install-module", env=environment)
    assert (tmp_path / "Data/modules/veilroll/module.json").exists()


def test_version():
    assert veilroll("--version").stdout == f"veilroll {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "rolls"),
    [
        (["[skillroll+17]", "--dice", "3,52"], [([3, 52], -32, "blunder")]),
        (["a [roll] b [2d4+1]", "--dice", " 7, 1 2"], [([7], 7, None), ([1, 2], 4, None)]),
        (["2d6", "+", "1", "--dice", "1,2"], [([1, 2], 4, None)]),
        (["just [words]"], []),
        (["-1d4[cold]", "--dice", "3"], [([3], -3, None)]),
        (["[roll]", "--dice", "00"], [([100], 100, None)]),
    ],
)
def test_roll_prints_json(arguments, rolls):
    printed = json.loads(veilroll("roll", *arguments, "--json").stdout)["rolls"]
    assert [(roll["dice"], roll["total"], roll.get("outcome")) for roll in printed] == rolls


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hit [1d0]"], "\n  hit [1d0]\n       ^^^\n"),
        (["\udcff [d6]", "--json"], "not Unicode"),
        (["[d6]", "--dice", "7"], "cannot roll"),
        (["[d6]", "--dice", "1,2"], "Too many"),
        (["[d6]", "--dice", "one"], "not “one”"),
    ],
)
def test_roll_says_what_is_wrong(arguments, message):
    done = veilroll("roll", *arguments)
    assert (done.returncode, done.stdout, message in done.stderr) == (1, "", True)


async def test_token_and_link_work_while_the_bridge_runs(tmp_path, wires):
    with BridgeProcess(tmp_path / "data") as bridge:
        tokens = veilroll(
            "token", "Friday", "sunday", " FRIDAY", "--data", bridge.data
        ).stdout.split()
        tables = [(await wires.hello(bridge.url, token=t)).welcome["table"] for t in tokens]
        assert tables == ["Friday", "sunday", "Friday"]
        link = veilroll("link", env={**os.environ, "VEILROLL_DATA": str(bridge.data)}).stdout
        address, code = link.strip().split("/#pair=")
        assert address == bridge.address
        assert (await wires.hello(bridge.url, code=code)).welcome["table"] == "main"


async def test_demo_is_a_table_of_its_own(tmp_path, wires):
    with BridgeProcess(tmp_path / "data", "--demo", "--json-logs") as bridge:
        seats = [
            (await wires.hello(bridge.url, code=link.split("=")[1])).welcome
            for link in bridge.links
        ]
        bridge.process.terminate()
        await asyncio.to_thread(bridge.process.wait)
    assert [
        (seat.get("table"), seat["role"], len(seat["state"]["characters"])) for seat in seats
    ] == [
        ("main", "gm", 0),
        ("demo", "gm", 4),
        (None, "player", 2),
    ]
    assert json.loads(bridge.log.read_text().splitlines()[0])["event"] == "joined"


def test_data_goes_in_the_users_folder(tmp_path):
    veilroll("token", env=at_home(tmp_path))
    assert len(list(tmp_path.rglob("veilroll/veilroll.db"))) == 1


def test_busy_port_and_unusable_folder_say_what_to_do(tmp_path):
    (tmp_path / "file").touch()
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for options, advice in (
            (["--port", busy.getsockname()[1], "--data", tmp_path / "data"], "give another --port"),
            (["--port", 0, "--data", tmp_path / "file" / "data"], "folder you can write to"),
        ):
            done = veilroll("serve", *options)
            assert (done.returncode, advice in done.stderr, done.stderr.count("\n")) == (1, True, 1)


@pytest.mark.parametrize("given", ["", "Data", "Data/modules"])
def test_module_installs_over_an_older_one(tmp_path, given):
    old = tmp_path / "Data/modules/veilroll/old.js"
    old.parent.mkdir(parents=True)
    old.touch()
    assert veilroll("install-module", tmp_path / given).returncode == 0
    installed = {path.relative_to(old.parent).as_posix() for path in old.parent.rglob("*.*")}
    assert installed == set(module_files.files())


@pytest.mark.parametrize("usual", [".local/share/FoundryVTT", "FoundryVTT", "foundrydata"])
def test_module_finds_foundrys_usual_folders(tmp_path, usual):
    (tmp_path / usual / "Data").mkdir(parents=True)
    veilroll("install-module", env=at_home(tmp_path))
    assert (tmp_path / usual / "Data/modules/veilroll/module.json").exists()


def test_module_finds_foundrys_data_where_it_was_moved(tmp_path):
    assert "User Data Path" in veilroll("install-module", env=at_home(tmp_path)).stderr
    options = tmp_path / ".local/share/FoundryVTT/Config/options.json"
    options.parent.mkdir(parents=True)
    options.write_text(json.dumps({"dataPath": str(tmp_path / "moved")}), encoding="utf-8-sig")
    (tmp_path / "moved/Data").mkdir(parents=True)
    veilroll("install-module", env=at_home(tmp_path))
    assert (tmp_path / "moved/Data/modules/veilroll/module.json").exists()


def test_start_takes_the_next_port_if_the_usual_one_is_busy(tmp_path, monkeypatch):
    monkeypatch.setenv("VEILROLL_DATA", str(tmp_path))
    with ExitStack() as held:
        with suppress(OSError):  # Then it is busy already.
            held.enter_context(socket.create_server(("127.0.0.1", DEFAULT_PORT)))
        with started() as printed:
            port = re.search(rf"Port {DEFAULT_PORT} is busy, so this is on (\d+)", printed)[1]
            assert f"127.0.0.1:{port}/host" in veilroll("host").stdout
