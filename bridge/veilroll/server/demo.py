"""A sample party and a short adventure, in a table of its own."""

from pathlib import Path

import msgspec

from veilroll.dice.source import fair_dice
from veilroll.errors import Refusal
from veilroll.messages import decode
from veilroll.messages.frames import Error
from veilroll.rules.fields import ATTRIBUTES
from veilroll.store.store import Store
from veilroll.table import members
from veilroll.table.routes import ROUTES
from veilroll.table.state import Who
from veilroll.table.transaction import Transaction

TABLE = "demo"
PLAYER = Who("player", "demo-player")


def _adventurer(name: str, owner: str, scores: list[int], **sheet: object) -> dict[str, object]:
    return {
        "id": name.lower(),
        "name": f"The {name}",
        "class": name.lower(),
        "owners": [owner],
        "level": 3,
        "hit_points": 16,
        "max_hit_points": 16,
        "scores": dict(zip((*ATTRIBUTES, "ma"), scores, strict=True)),
        "saving_throw": 13,
        "attack_bonus": 2,
        "armour_class": 13,
        "hit_die": 6,
        "weapons": {"Dagger": {"damage": "1d4"}, "Sling": {"damage": "1d4", "style": "missile"}},
        "carried": 40,
        "armour": "leather",
        "defence": 15,
        "protection": 2,
        "saves": {"magic": 43, "mental": 38, "normal": 55, "luck": 30, "disbelieve_illusion": 25},
        "chances": {"strike": 70, "remember": 50, "bend_bars": 25, "attune": 61, "service": 45},
        "skills": {"tracking": 35, "information": 20, "everything lore": 10},
        **sheet,
    }


_CHARACTERS = [
    _adventurer(
        "Fighter",
        PLAYER.user,
        [16, 12, 15, 9, 10, 11, 8],
        primes=["str", "con"],
        armour="chain",
        weapons={"Longsword": {"damage": "1d8", "bonus": 1}},
    ),
    _adventurer("Rogue", PLAYER.user, [10, 17, 11, 13, 12, 14, 11], primes=["dex", "cha"]),
    _adventurer(
        "Wizard",
        "demo-friend",
        [8, 13, 10, 17, 14, 12, 18],
        primes=["int", "wis"],
        armour="none",
        spells={"light": 85, "sleep": 55},
        skills={"religious lore": 42, "everything lore": 15, "information": 10},
    ),
]


def codes(store: Store) -> list[str]:
    """For its GM and its player. A running bridge may hold a table, so only a new one is filled."""
    if (number := store.tables.find(TABLE)) is None:
        seat_party(store)
    elif PLAYER.key not in store.load(number).members:
        raise Refusal("refused", f"You have a table of your own called “{TABLE}”. Rename it first.")
    made = [store.issue(TABLE, who, single_use=True) for who in (members.FIRST_GM, PLAYER)]
    store.commit()
    return made


def seat_party(store: Store) -> None:
    """Only once, so that what a GM has changed in the demo is kept."""
    number = store.tables.number(TABLE)
    tx = Transaction(store.load(number), members.FIRST_GM, fair_dice, 0)
    if PLAYER.key in tx.table.members:
        return
    members.enrol(tx, PLAYER, "Demo player")
    members.enrol(tx, Who("player", "demo-friend"), "Another player")
    puts: list[dict[str, object]] = [
        {"type": "put_character", "character": character} for character in _CHARACTERS
    ]
    adventure = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    puts.append({"type": "import_adventure", "text": adventure})
    puts.append({"type": "enter", "folder": "Salt Cellar/1 Stair"})
    puts.append({"type": "put_timer", "name": "Torch", "turns": 6})
    for fields in puts:
        request = decode.request(msgspec.json.encode({"id": "demo", **fields}))
        assert not isinstance(request, Error), request
        ROUTES[type(request)].handle(tx, request)
    store.write(number, tx)
