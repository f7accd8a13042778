"""One request of each type that a new game would carry out, and who may send it."""

from tests.support.kinds import HOUSE
from tests.support.wire import NPC, PC, STRENGTH

SEARCH = {"kind": "search"}
FOR_ANY_PLAYER = {"post", "history", "export", "look", "sign_out"}
FOR_THE_OWNER = {"roll", "pick", "propose", "dismiss"}
FOR_THE_HOST = {"list_tables", "open_table", "rename_table", "delete_table", "back_up"}
FOR_THE_HOST |= {"install_module", "open_demo", "restore", "quit"}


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
    await gm.ok(
        "put_roll_table", **(halls := {"name": "Halls", "text": "d6\n1-5 [d4] bats\n6 Dust"})
    )
    torch = {"name": "Torch", "turns": 6}
    timer = {"timer_id": (await gm.ok("put_timer", **torch))["made_id"]}
    then = {
        "failure": {"damage": "d4", "whisper": "Ow", "fire": prepared["prepared_id"]},
        "success": {"damage": "half", "modifier": {"name": "Sore", "value": -1, "turns": 2}},
    }
    trap = {"search": {"finds": "[d6] gems", "nothing": "Dust"}, "then": then}
    await gm.ok("put_prepared", **plan, **trap, every=1)
    await gm.ok("pass_turns", turns=1)
    await gm.ok("put_prepared", name="Box", terms=SEARCH, then={"any": {"damage": "d4"}})
    waiting_search = await game.owner.ok("propose", character="pc", terms={"kind": "perception"})
    await gm.ok("enter", folder="", self_serve=True)
    searched = await game.owner.ok("propose", character="pc", terms=SEARCH)
    post = {"post_id": (await game.owner.ok("post", text="[d20]", speaker="pc"))["made_id"]}
    adventure = {"text": '[[checks]]\nname = "Gate"\nterms = { kind = "search" }'}
    return {
        "put_roll_table": halls,
        "preview_roll_table": halls,
        "delete_roll_table": {"name": "Halls"},
        "mark_prepared": {"prepared_ids": [*prepared.values()], "used": True},
        "arrange_prepared": {"prepared_ids": [*prepared.values()]},
        "enter": {"folder": "Crypt/Room 4", "characters": ["pc"], "self_serve": False},
        "pass_turns": {"turns": 2},
        "take_back_turns": {},
        "put_timer": torch,
        "delete_timer": timer,
        "export_adventure": {"folder": ""},
        "import_adventure": adventure,
        "preview_adventure": adventure,
        "read_stat_block": {"text": "Rat: HD 1; AC 7", "ascending": False},
        "list_tables": {},
        "open_table": {"table": "main"},
        "rename_table": {"table": "main", "name": "Other"},
        "delete_table": {"table": "main"},
        "back_up": {},
        "restore": {"file": "veilroll-kept.db"},
        "install_module": {"folder": ""},
        "open_demo": {},
        "quit": {},
        "put_pack": {"text": HOUSE},
        "preview_pack": {"text": HOUSE},
        "get_pack": {"pack": "house"},
        "delete_pack": {"pack": "house"},
        "invite": {"user": "u", "name": "U"},
        "revoke": {"user": "other"},
        "pair": {},
        "sign_out": {},
        "put_character": {"character": PC | {"level": 20}},
        "edit_character": {
            "character": "pc",
            "sheet": {"level": 20, "weapons": {"Axe": {"damage": "d6"}}},
        },
        "sync_actor": {"character": NPC, "base": "pc", "unread": {"level": "?"}, "offstage": True},
        "delete_character": {"character": "npc"},
        "derive": {"sheet": {}, "character": "npc"},
        "put_modifier": modifier,
        "delete_modifier": {"character": "pc", "name": "Luck"},
        "read_post": post,
        "call": call | trap,
        "preview": call | trap | post,
        "odds": call,
        "put_prepared": plan | trap | {"folder": "Crypt", "every": 2},
        "delete_prepared": prepared,
        "fire": {"characters": ["pc"], **prepared},
        "roll": waiting,
        "cancel": waiting,
        "disclose": {"disclosure": "open", **strike},
        "confirm": {"confirmed": True, **strike},
        "void": strike,
        "repeat": strike | {"in_sight": ["npc"]},
        "apply": strike,
        "pick": {"check": row, "start": 0},
        "look": strike,
        "post": {"text": "[d6]"},
        "history": {},
        "export": {"format": "csv"},
        "propose": {"character": "pc", "text": "x", "terms": {"kind": "search_roll"}},
        "allow": {"proposal_id": waiting_search["made_id"]},
        "follow": {"check": searched["made_id"]},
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
