"""Bridges whose tables are already full."""

import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

from tests.support.kinds import HOUSE, NUMBERS, RULE_SETS
from tests.support.process import BridgeProcess
from tests.support.wire import PC, STRENGTH
from veilroll.dice.source import fair_dice
from veilroll.messages.requests import REQUESTS
from veilroll.rules import reading
from veilroll.store.store import Store
from veilroll.table import members
from veilroll.table.routes import ROUTES
from veilroll.table.state import Who
from veilroll.table.transaction import Transaction

SYLLABLES = [start + vowel for start in "kmrst" for vowel in "aio"]


@contextmanager
def filled(characters, checks, packs=False):
    """Yields a running bridge with tokens for its GM and for the owner of `c0`.

    Four checks in five are secret, and each has a label from a vocabulary of some 3,000 words.
    """
    chance = Random(0)
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        with closing(Store(data)) as store:
            number = store.tables.number("main")
            table = store.load(number)

            def carry_out(type_, **fields):
                tx = Transaction(table, members.FIRST_GM, fair_dice, 0)
                request = reading.convert({"type": type_, "id": "1", **fields}, REQUESTS[type_])
                ROUTES[type(request)].handle(tx, request)
                store.write(number, tx)

            if packs:
                carry_out("put_pack", text=HOUSE)
                carry_out("configure", settings={"rule_sets": RULE_SETS})
            for n in range(characters):
                numbers = {name: number + n % 8 for name, number in NUMBERS.items() if packs}
                own = {"id": f"c{n}", "name": f"Name {n}", "owners": [f"p{n}"] * (n < 8)}
                carry_out("put_character", character=PC | own | {"numbers": numbers})
            for n in range(checks):
                words = ("".join(chance.choices(SYLLABLES, k=3)) for _ in range(2))
                carry_out(
                    "call",
                    characters=[f"c{n % 8}"],
                    terms=STRENGTH,
                    label=f"Door of {' '.join(words)}" + " needle" * (n < 50),
                    disclosure="secret" if n % 5 else "narrative",
                )
                if store.unsettled >= 4096:
                    store.settle()
            tokens = store.issue("main"), store.issue("main", Who("player", "p0"))
            store.settle()
        with BridgeProcess(data) as bridge:
            yield bridge, *tokens
