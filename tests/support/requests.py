"""One request of each type that a new game would carry out, and who may send it."""

from tests.support.kinds import HOUSE
from tests.support.wire import NPC, PC, STRENGTH

FOR_ANY_PLAYER = {"post", "history", "export", "look", "sign_out"}
FOR_THE_OWNER = {"roll", "pick", "propose", "dismiss"}
FOR_THE_HOST = {"list_tables", "open_table", "rename_table", "delete_table", "back_up"}


async def valid_requests(game):
    gm, call = game.gm, {"characters": ["pc"], "terms": STRENGTH}
    waiting = {"check": (await game.call(ask=True))["id"]}
    strike = {
        "check": (await game.call({"kind": "strike", "opponent": "npc", "damage": "d4"}, 1, 1))[
            "id"
        ]
    }
    row = (await game.call({"kind": "score_row"}))["id"]
    plan = {"name": "Door", "terms": STRENGTH}
    prepared = {"prepared_id": (await gm.ok("put_prepared", **plan))["made_id"]}
    proposal = {
        "proposal_id": (await game.owner.ok("propose", character="pc", text="x"))["made_id"]
    }
    modifier = {"character": "pc", "modifier": {"name": "Luck", "value": 1}}
    await gm.ok("put_modifier", **modifier)
    await gm.ok("put_fact", fact={"fact": "item", "item": "ring"})
    await gm.ok("put_fact", fact={"fact": "attuned", "character": "pc", "item": "hat"})
    await gm.ok("put_pack", text=HOUSE)
    return {
        "list_tables": {},
        "open_table": {"table": "main"},
        "rename_table": {"table": "main", "name": "Other"},
        "delete_table": {"table": "main"},
        "back_up": {},
        "put_pack": {"text": HOUSE},
        "preview_pack": {"text": HOUSE},
        "get_pack": {"pack": "house"},
        "delete_pack": {"pack": "house"},
        "invite": {"user": "u", "name": "U"},
        "revoke": {"user": "other"},
        "pair": {},
        "sign_out": {},
        "put_character": {"character": PC | {"level": 20}},
        "edit_character": {"character": "pc", "sheet": {"level": 20}},
        "sync_actor": {"character": NPC},
        "delete_character": {"character": "npc"},
        "derive": {"sheet": {}, "character": "npc"},
        "put_modifier": modifier,
        "delete_modifier": {"character": "pc", "name": "Luck"},
        "call": call,
        "preview": call,
        "odds": call,
        "put_prepared": plan,
        "delete_prepared": prepared,
        "fire": {"characters": ["pc"], **prepared},
        "roll": waiting,
        "cancel": waiting,
        "disclose": {"disclosure": "open", **strike},
        "confirm": {"confirmed": True, **strike},
        "void": strike,
        "apply": strike,
        "pick": {"check": row, "start": 0},
        "look": strike,
        "post": {"text": "[d6]"},
        "history": {},
        "export": {"format": "csv"},
        "propose": {"character": "pc", "text": "x"},
        "decline": proposal,
        "dismiss": proposal,
        "put_fact": {"fact": {"fact": "item", "item": "hat"}},
        "delete_fact": {"fact_id": "item\nring"},
        "begin_attunement": {"character": "pc", "item": "ring"},
        "tell_fact": {"fact_id": "attuned\nhat"},
        "untell_fact": {"character": "pc", "subject": "hat"},
        "rename_member": {"user": "other", "name": "Renamed"},
        "pass_days": {"days": 1},
        "world_time": {"seconds": 1},
        "configure": {"settings": {"row_length": 6}},
        "card_posted": {"card_id": "x"},
        "actor_changed": {"change_id": "x"},
        "dismiss_notice": {"notice_id": "x"},
    }
