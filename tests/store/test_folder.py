import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.process import BridgeProcess, veilroll

SAMPLE = Path(__file__).with_name("format-1.db")


def from_the_future(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")


def someone_elses(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


def blank(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 1")


def with_a_torn_page(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:-8192] + b"\x55" * 8192)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (from_the_future, "newer Veilroll"),
        (someone_elses, "not a Veilroll database"),
        (with_a_torn_page, "damaged"),
        (lambda path: path.write_bytes(b""), "backup"),
        (blank, "not a Veilroll database"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: path.write_text("just some words " * 100), "damaged"),
    ],
)
def test_unusable_database_is_refused_and_left_untouched(tmp_path, spoil, message):
    path = Path(shutil.copy(SAMPLE, tmp_path / "veilroll.db"))
    spoil(path)
    before = path.read_bytes()
    for command in (
        ["serve", "--port", 0, "--data", tmp_path],
        ["restore", path, "--data", tmp_path / "b"],
    ):
        done = veilroll(*command)
        assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (
            1,
            True,
            False,
        )
    assert path.read_bytes() == before


def test_folder_is_private_and_takes_one_bridge(tmp_path):
    (tmp_path / "data").mkdir(mode=0o755)
    with BridgeProcess(tmp_path / "data") as bridge:
        assert "already running" in veilroll("serve", "--port", 0, "--data", bridge.data).stderr
        private = [bridge.data, *bridge.data.glob("veilroll.db*")]
        # On Windows the user's own folder is what keeps others out.
        assert os.name == "nt" or [path.stat().st_mode & 0o077 for path in private] == [0] * 4


def test_commands_started_together_make_one_database(tmp_path):
    with ThreadPoolExecutor(4) as threads:
        done = list(threads.map(lambda n: veilroll("token", n, "--data", tmp_path), range(4)))
    assert [(each.returncode, each.stderr) for each in done] == [(0, "")] * 4
    with closing(sqlite3.connect(tmp_path / "veilroll.db")) as db:
        assert db.execute("SELECT count(*) FROM credentials").fetchone() == (4,)


def test_log_of_a_deleted_database_is_kept_out_of_the_new_one(tmp_path):
    with BridgeProcess(tmp_path / "data") as bridge:
        bridge.token("old")
    (bridge.data / "veilroll.db").unlink()
    assert veilroll("token", "new", "--data", bridge.data).returncode == 0
    with closing(sqlite3.connect(bridge.data / "veilroll.db")) as db:
        assert db.execute("SELECT name FROM tables").fetchall() == [("new",)]


def test_backup_touches_no_other_file(tmp_path):
    veilroll("token", "--data", tmp_path / "data")
    (tmp_path / "x.db.partial").write_text("mine")
    assert veilroll("backup", tmp_path / "x.db", "--data", tmp_path / "data").returncode == 0
    assert (tmp_path / "x.db.partial").read_text() == "mine"
    assert {path.name for path in tmp_path.iterdir()} == {"data", "x.db", "x.db.partial"}


@pytest.mark.parametrize(
    "command", [["token", "--data"], ["backup"], ["restore"], ["install-module"]], ids=str
)
@pytest.mark.unix
def test_home_of_no_one_is_named(command):
    done = veilroll(*command, "~no-such-user/x")
    assert ("no home folder for ~no-such-user" in done.stderr, "Traceback" in done.stderr) == (
        True,
        False,
    )


@pytest.mark.unix
async def test_home_of_no_one_in_the_variable_is_named_and_stops_no_host(
    bridge, wires, monkeypatch
):
    monkeypatch.setenv("VEILROLL_FOUNDRY_DATA", "~no-such-user/x")
    assert "no home folder for ~no-such-user" in veilroll("install-module").stderr
    host = await wires.host(bridge)
    assert (await host.ok("list_tables"))["setup"]["module_version"] == ""
    assert "~no-such-user" in (await host.error("install_module"))["message"]
