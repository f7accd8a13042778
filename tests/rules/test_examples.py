import json
from pathlib import Path

import pytest

EXAMPLES = json.loads(Path(__file__).with_name("examples.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
async def test_bridge_agrees_with_worked_example(bridge, example):
    gm = await bridge.gm()
    await gm.put_character(example["character"])
    await gm.call(["pc"], example["terms"], dice=example["dice"])
    check = await gm.next_check()
    assert check.dice == example["dice"]
    assert {name: getattr(check, name) for name in example["expect"]} == example["expect"]
