"""The manual's examples run, and what it lists matches the code."""

import asyncio
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from playwright.async_api import expect

from tests.browser.support import ROOT, cards, choose, chromium, field, press, working
from tests.support.docs import blocks, page
from tests.support.kinds import KINDS
from tests.support.process import BridgeProcess, veilroll
from veilroll import limits
from veilroll.dice.source import fair_dice
from veilroll.rules import diebot

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "protocol/README.md"]


@pytest.mark.parametrize("name", ["getting-started", "hosting", "rules/diebot"])
def test_commands_print_what_the_manual_shows(name, tmp_path):
    environment = {**os.environ, "VEILROLL_DATA": str(tmp_path / "data")}
    veilroll("token", env=environment)
    examples = re.findall(r"\$ veilroll (.*)\n([^$]*)", "".join(blocks(name, "console")))
    assert examples
    for command, printed in examples:
        assert veilroll(*shlex.split(command), env=environment, cwd=tmp_path).stdout == printed


async def test_bot_and_protocol_test_run(bridge, tmp_path):
    bot, test = blocks("python-client", "python")
    (tmp_path / "test_example.py").write_text(test, encoding="utf-8")
    options = {"env": {**os.environ, "TOKEN": await bridge.token()}, "cwd": tmp_path, "text": True}
    for arguments, printed in (
        (["-c", bot.replace("30333", str(bridge.port))], " against 20 "),
        (["-m", "pytest", "test_example.py"], "1 passed"),
    ):
        command = [sys.executable, *arguments]
        assert printed in await asyncio.to_thread(subprocess.check_output, command, **options)


async def test_new_kind_needs_one_rule_and_a_new_system_one_file(tmp_path):
    for folder in ("bridge", "foundry-module"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    general = tmp_path / "bridge/veilroll/games/general.py"
    rule = blocks("architecture", "python")[0]
    general.write_text(general.read_text().replace("GAME = ", f"{rule}\nGAME = "))
    (tmp_path / "foundry-module/scripts/systems/new.js").write_text(blocks("architecture", "js")[0])

    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "bridge")}
    with BridgeProcess(tmp_path / "data", "--demo", env=environment) as bridge:
        async with chromium() as browsers:
            gm = await browsers.open(bridge.links[1])
            await choose(gm, "open doors", "Fighter")
            await field(gm, "How stuck").fill("1")
            await expect(gm.locator(".vr-odds-row strong")).to_have_text("33.3%")
            await press(gm, "Roll now")
            await expect(await working(cards(gm))).to_contain_text("At most2")
            sheet = await gm.evaluate(
                """async (data) => {
                  const { readSheet } = await import("./module/scripts/systems/index.js");
                  const { default: system } = await import("./module/scripts/systems/new.js");
                  return readSheet({ system: data, items: [] }, system, {});
                }""",
                {"stats": {"str": {"score": 9, "prime": True}}, "hd": "2+1"},
            )
    assert sheet == {"scores.str": 9, "hit_dice": "2+1", "primes": ["str"]}


def test_every_kind_and_limit_is_listed():
    rules = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("docs/rules/*.md"))
    assert [kind.title for kind in KINDS.values() if kind.title not in rules] == []
    stated = set(re.findall(r"\d(?:[\d,]*\d)?", page("limits")))
    assert {f"{value:,}" for name, value in vars(limits).items() if name.isupper()} == stated


def test_tests_and_files_that_the_manual_names_exist():
    tests = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/**/*.py"))
    named = re.findall(r"`(test_\w+)`", page("promises-tested"))
    assert [name for name in named if f"def {name}(" not in tests] == []
    roots = [ROOT, ROOT / "bridge/veilroll", ROOT / "foundry-module"]
    for name in re.findall(r"`([\w/-]+\.(?:py|js|db))`", page("architecture")):
        assert any((root / name).exists() for root in roots), name


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")
    ):
        target = path.parent / file if file else path
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_rolls_in_the_manual_roll():
    examples = re.findall(r"`(\[[^`]*\])`", page("rules/diebot").partition("## What stays")[0])
    assert len(examples) > 20
    for example in examples:
        assert [type(part) for part in diebot.run(example, fair_dice)] == [diebot.PostRoll], example
