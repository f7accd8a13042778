"""The standalone program, built for this system and started as a double click starts it."""

import asyncio
import json
import os
import re
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.process import veilroll
from tests.support.wire import STRENGTH, Game

REPOSITORY = "https://example.org/someone/veilroll"


def build(root, dist):
    command = [sys.executable, "-m", "scripts.standalone", f"--into={dist}"]
    subprocess.run([*command, f"--repository={REPOSITORY}"], cwd=root, check=True)
    return next(dist.glob("veilroll*"))


def with_a_browser_that_notes_its_link(folder):
    script = folder / "browser.py"
    script.write_text("import sys; open(sys.argv[0] + '.link', 'w').write(sys.argv[1] + ' ')")
    command = f'"{Path(sys.executable).as_posix()}" "{script.as_posix()}" %s'
    settings = {"BROWSER": command, "VEILROLL_DATA": str(folder / "data"), "VEILROLL_PORT": "0"}
    return {**os.environ, **settings, "PYTHONPATH": ""}


def double_click(program, environment):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen([program], env=environment, encoding="utf-8", **pipes)


async def host_in_browser(folder, wires):
    note = folder / "browser.py.link"
    async with asyncio.timeout(60):
        while not (note.exists() and note.read_text().endswith(" ")):
            await asyncio.sleep(0.1)
    opened = re.fullmatch(r"http(\S+)/host#code=(\w+) ", note.read_text())
    note.unlink()
    url = f"ws{opened[1]}/ws"
    return url, await wires.hello(url, host=True, code=opened[2])


async def test_program_is_built_and_rolls_a_secret_check(tmp_path, pytestconfig, wires):
    dist = tmp_path / "dist"
    program = await asyncio.to_thread(build, pytestconfig.rootpath, dist)
    manifest = json.loads((dist / "module.json").read_bytes())
    assert manifest["download"].startswith(f"{REPOSITORY}/releases/download/v")
    with zipfile.ZipFile(dist / "module.zip") as packed:
        assert json.loads(packed.read("module.json")) == manifest

    environment = with_a_browser_that_notes_its_link(tmp_path)
    options = {"command": [program], "env": environment}
    assert veilroll("roll", "勇者 [d6 − 1]", "--dice", "4", **options).stdout.startswith(
        "勇者 (d6 − 1: [4]"
    )

    with socket.create_server(("127.0.0.1", 0)) as busy:
        taken = environment | {"VEILROLL_PORT": str(busy.getsockname()[1])}
        with double_click(program, taken) as failing:
            assert "is busy" in await asyncio.to_thread(failing.stdout.readline)
            assert "Press Enter" in await asyncio.to_thread(failing.stdout.read, 11)
            assert failing.poll() is None
            failing.communicate("\n")
    assert failing.returncode == 1

    with double_click(program, environment) as first:
        try:
            url, host = await host_in_browser(tmp_path, wires)
            with double_click(program, environment) as second:
                assert (await host_in_browser(tmp_path, wires))[0] == url
                assert "running already" in (await asyncio.to_thread(second.communicate))[0]
            assert second.returncode == 0

            assert (await host.ok("install_module"))["setup"]["module_version"] == manifest[
                "version"
            ]
            await host.ok("open_demo")
            game = await Game.start(wires, url, veilroll("token", **options).stdout.strip())
            await game.gm.ok("call", characters=["pc"], terms=STRENGTH | {"challenge_level": 761})
            (told,) = await game.owner.news()
            assert told["check"]["view"] == "narrative"
            assert not re.search(r"\b(761|773|779)\b", json.dumps(told))
            assert veilroll("backup", tmp_path / "kept.db", **options).returncode == 0
            await host.ok("quit")
            assert await asyncio.to_thread(first.wait, 30) == 0
        finally:
            first.terminate()
