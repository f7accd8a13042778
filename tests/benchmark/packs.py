"""What a pack's kinds cost, and what the costliest packs cost."""

import time
from random import Random
from statistics import median
from uuid import uuid4

import psutil

from tests.benchmark.tables import filled
from tests.support.kinds import KINDS, sample_terms
from tests.support.wire import Wires
from veilroll import limits


def one_kind(roll, when="total > 3", outcomes=1, kinds=1):
    listed = "".join(f'{{id="o{n}",when="{when}"}},' for n in range(outcomes))
    body = f'roll="{roll}"\noutcomes=[{listed}{{id="failure"}}]\n'
    return 'id="heavy"\n' + "".join(f"[kinds.k{n}]\n{body}" for n in range(kinds))


HEAVY = {
    "many kinds": one_kind("1d2" + "+1" * 100, "total>9" + "+1" * 40, kinds=50),
    "many dice": one_kind("60d6 + @level"),
    "kept dice": one_kind("12d10kh4 + @level", "count(10) > 1"),
    "explosions": one_kind("4d6x + @level"),
    "long conditions": one_kind("1d100 + @level", "total" + "/3+1" * 6 + " > 900", outcomes=10),
    "long roll": one_kind("(1d6" + "/1" * 45 + ") + @level", "total > 900"),
    "unclosed braces": one_kind("1d6", kinds=50).replace("roll=", f'label="{{{" " * 190}"\nroll='),
    "dotted keys": "".join(f"k{n}{'.a' * limits.DOTS_A_LINE}=1\n" for n in range(140)),
}


async def packs(_):
    with filled(100, 0, packs=True) as (bridge, token, _):
        async with Wires() as wires:
            gm = await wires.hello(bridge.url, token=token)
            await costs(gm, psutil.Process(bridge.process.pid))
            for name, text in HEAVY.items():
                await worst(gm, name, text)


async def costs(gm, process):
    """Of 500 calls for eight, with terms that vary."""
    kinds, chance = ["attribute", *(kind for kind in KINDS if "." in kind)], Random(0)
    calls = [sample_terms(chance, chance, chance, "c9") for _ in range(100)]
    spent = {kind: [] for kind in kinds}
    for kind in kinds * 3:
        before = sum(process.cpu_times()[:2])
        for terms in calls * 5:
            await gm.ok("call", characters=[f"c{n}" for n in range(8)], terms=terms[kind])
            gm.frames.clear()
        time.sleep(0.7)  # For indexing, and to stay within the rate limit.
        spent[kind].append(sum(process.cpu_times()[:2]) - before)
    ratios = {kind: median(spent[kind]) / median(spent["attribute"]) for kind in kinds[1:]}
    dearest = max(ratios, key=ratios.get)
    print(f"A pack's check against a built-in one: median {median(ratios.values()):.2f}x,")
    print(f"and the dearest, {dearest}, {ratios[dearest]:.2f}x")


async def worst(gm, name, text):
    call = {"characters": [f"c{n}" for n in range(100)], "terms": {"kind": "heavy.k0"}}
    figures = []
    for type_, fields in (("put_pack", {}), ("preview", call), ("call", call)):
        began = time.perf_counter()
        answer = await gm.ask(type_, **fields or {"text": f"# {uuid4()}\n{text}"})
        waited = (time.perf_counter() - began) * 1000
        figures.append(f"{type_} {waited:.0f} ms ({answer.get('code', 'ok')})")
        if type_ == "put_pack" and "code" in answer:
            break
    print(f"{name}, with 100 characters: {', '.join(figures)}")
