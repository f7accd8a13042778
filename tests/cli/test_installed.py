"""The package, installed outside the checkout, on a path with no Node."""

import json
import os
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.process import BridgeProcess
from veilroll import module_files


def as_wheel(source):
    subprocess.run([sys.executable, "-m", "build", source], check=True, capture_output=True)
    return next((source / "dist").glob("*.whl"))


def as_git_url(source):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        subprocess.run(["git", *author, *command], cwd=source, check=True, capture_output=True)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [as_wheel, as_git_url])
@pytest.mark.unix
def test_installed_package_serves_the_whole_module(tmp_path, pytestconfig, packaged):
    source, programs = tmp_path / "source", tmp_path / "env" / "bin"
    unwanted = shutil.ignore_patterns(".*", "node_modules", "__pycache__", "tests", "dist")
    shutil.copytree(pytestconfig.rootpath, source, ignore=unwanted)
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run(
        [programs / "pip", "install", "-q", "--no-compile", packaged(source)], check=True
    )
    shutil.rmtree(source)

    bare = {"cwd": tmp_path, "env": {**os.environ, "PATH": str(programs)}}
    with BridgeProcess(
        tmp_path / "data", "--demo", command=[programs / "veilroll"], **bare
    ) as bridge:
        get = build_opener(ProxyHandler({})).open
        assert json.load(get(f"{bridge.address}/module.json"))["id"] == "veilroll"
        for name, content in module_files.files().items():
            assert get(f"{bridge.address}/module/{name}").read() == content
