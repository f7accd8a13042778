"""What players start themselves: tries, self-serve searches, and edits to their own sheets."""

import json
import re

import pytest

from tests.support.kinds import HOUSE, NUMBERS, turn_everything_on
from tests.support.wire import PC, STRENGTH
from veilroll import limits

SEARCH = {"kind": "search"}
DOOR = {"terms": SEARCH | {"challenge_level": 1}, "search": {"finds": "A hidden door."}}
NOTHING = "Fighter takes a careful look."


async def tries(game):
    (character,) = (await game.state("owner"))["characters"]
    return {(one["kind"], one.get("term")): one.get("values") for one in character["tries"]}


async def propose(game, terms=SEARCH, *dice, **more):
    game.dice.script(*dice)
    return (await game.owner.ok("propose", character="pc", terms=terms, **more))["made_id"]


async def prepare(game, folder="Crypt/Hall", name="Door", **plan):
    return (await game.gm.ok("put_prepared", name=name, folder=folder, **DOOR | plan))["made_id"]


async def enter(game, folder="Crypt/Hall", **more):
    await game.gm.ok("enter", folder=folder, **{"self_serve": True} | more)


async def queued(game):
    return (await game.state())["proposals"]


def blanked(frames):
    return re.sub(r'"[0-9a-f]{16}"|"at": \d+', "", json.dumps(frames))


async def test_sheet_offers_what_it_has_numbers_for(game):
    await game.sheet(**{"class": "Cleric"}, weapons={"Mace": {"damage": "1d6"}})
    offered = await tries(game)
    assert offered["attribute", "attribute"] == ["str", "dex", "con", "int", "wis", "cha"]
    assert offered["class_ability", "ability"] == ["turn undead"]
    assert offered["attack", "weapon"] == offered["strike", "weapon"] == ["Mace"]
    assert offered["percentile_save", "save"] == ["magic", "luck"]
    assert (offered["cast", "spell"], offered["lore", "skill"]) == (["light"], ["religious lore"])
    await game.gm.ok("put_character", character={"id": "pc", "name": "New", "scores": {"con": 9}})
    assert await tries(game) == {
        ("attribute", "attribute"): ["con"],
        ("saving_throw", "category"): ["constitution", "disease", "energy drain", "poison"],
        ("search_roll", None): None,
        ("perception", None): None,
    }


async def test_every_try_that_is_offered_can_be_proposed_and_called(game):
    await turn_everything_on(game.gm)
    await game.sheet(**{"class": "Rogue"}, numbers=NUMBERS, weapons={"Bow": {"damage": "1d6"}})
    offered = await tries(game)
    assert {"dnd5e.skill", "pf2e.perception", "old_school.save", "house.steady"} < {
        kind for kind, _ in offered
    }
    needed = {"dnd5e": {"dc": 9}, "pf2e": {"dc": 9}, "bend_bars": {"obstacle": "gate"}}
    needed["attack"] = {"opponent": "npc"}
    for (kind, term), values in offered.items():
        for terms in [{"kind": kind, term: v} for v in values] if term else [{"kind": kind}]:
            id = await propose(game, terms)
            await game.call(terms | needed.get(kind.partition(".")[0], {}), proposal_id=id)
    assert await queued(game) == []


async def test_pack_offers_no_secret_kind_or_choice(game):
    kind = 'roll = "1d6 + @nerve{}"\noutcomes = [{{ id = "rolled" }}]\n'
    curse = 'lead = "curse"\nterms.curse.choices = { wolf = "1", bat = "2" }\n'
    text = HOUSE + "".join(
        f"\n[kinds.{id}]\n{kind.format(' + @curse' * (more == curse))}{more}"
        for id, more in {"a": 'disclosure = "secret"', "b": "players = false", "c": curse}.items()
    )
    sample = await game.gm.ok("preview_pack", text=text)
    assert [kind.get("offered") for kind in sample["kinds"]] == [True, None, None, True]
    await game.gm.ok("put_pack", text=text)
    assert not [kind for kind, _ in await tries(game) if "." in kind]
    await game.sheet(numbers={"Nerve": 2})
    assert [key for key in await tries(game) if "." in key[0]] == [
        ("house.steady", None),
        ("house.c", None),
    ]


async def test_try_is_queued_once_however_it_is_typed(game):
    first = await propose(game, {"kind": "attribute", "attribute": "str"})
    assert await propose(game, {"kind": "Attribute", "attribute": " STRENGTH "}) == first
    (proposal,) = await queued(game)
    assert proposal["terms"] == {"kind": "attribute", "attribute": "str"}
    assert proposal["label"] == "Strength · Attribute check"


@pytest.mark.parametrize("field", ["challenge_level", "modifier", "opponent", "damage", ""])
async def test_player_gives_no_other_term(game, field):
    terms = {"kind": "attribute", "attribute": "str", field: 1}
    refusal = await game.owner.error("propose", character="pc", terms=terms)
    assert (refusal["code"], await queued(game)) == ("forbidden", [])


async def test_refusal_tells_nothing_of_what_the_table_has(game):
    async def refusals():
        asked = [{"kind": "roll_table", "name": "Halls"}, {"kind": "house.steady"}, {"kind": 5}]
        asked += [{"kind": "cast", "spell": "doom"}, {"kind": "cast"}, {}]
        found = [await game.owner.error("propose", character="pc", terms=t) for t in asked]
        return {(one["code"], one["message"], one["field"]) for one in found}

    before = await refusals()
    await turn_everything_on(game.gm)
    assert await refusals() == before
    assert len(before) == 1


async def test_only_the_first_sheets_of_a_state_list_their_tries(game, monkeypatch):
    monkeypatch.setattr(limits, "SHEETS_WITH_TRIES", 2)
    for id in "ab":
        await game.gm.ok("put_character", character=PC | {"id": id})
    characters = (await game.state("owner"))["characters"]
    assert ["tries" in character for character in characters] == [True, True, False]


async def test_self_serve_finds_what_is_there_and_spends_the_try(game):
    door = await prepare(game, then={"success": {"whisper": "It is ajar."}})
    await enter(game)
    check = await game.gm.view(await propose(game, SEARCH, 20, text="I tap the walls"))
    assert check["about"] == "Crypt/Hall · Door · “I tap the walls”"
    news = await game.owner.news()
    assert [push["type"] for push in news] == ["check", "post"]
    assert (news[0]["check"]["view"], news[0]["check"]["narration"]) == (
        "narrative",
        "A hidden door.",
    )
    state = await game.state()
    assert [(plan["id"], plan["used"]) for plan in state["prepared"]] == [(door, True)]
    assert await game.facts() == ["Fighter has tried “Search” in Crypt/Hall."]
    assert (await game.owner.error("propose", character="pc", terms=SEARCH))["code"] == "refused"
    await game.gm.ok("delete_fact", fact_id=state["facts"][0]["id"])
    await game.gm.ok("void", check=await propose(game))
    await propose(game)


CUT = {"name": "Cut", "value": -1, "secret": False}
STOCK = {
    "a door that is missed": {},
    "its own label, level and words": {
        "label": "Door",
        "disclosure": "open",
        "audience": "owners",
        "ask": True,
        "search": {"finds": "A door.", "nothing": "Almost."},
    },
    "a decided outcome": {"outcome": "success"},
    "narration and no search": {"search": None, "narration": {"any": "A draught."}},
    "a trap": {"then": {"any": {"whisper": "Ow", "modifier": CUT}}},
    "one that cannot be rolled": {"terms": SEARCH | {"opponent": "gone"}},
    "another search": {"terms": {"kind": "perception"}},
    "the room above": {"folder": "Crypt"},
}


@pytest.mark.parametrize("stock", STOCK)
async def test_room_with_something_unfound_looks_like_an_empty_one(game, stock):
    await prepare(game, **STOCK[stock])
    seen = []
    for folder in ("Crypt/Hall", "Cellar"):
        await enter(game, folder)
        await game.owner.news()
        await propose(game, SEARCH, 1)
        await game.owner.error("propose", character="pc", terms=SEARCH)
        seen.append(blanked([game.owner.frames, await game.other.news()]))
    assert seen[0] == seen[1]
    assert NOTHING in seen[0]


async def test_gm_is_told_of_a_check_that_could_not_be_rolled(game):
    await prepare(game, terms=SEARCH | {"opponent": "gone"})
    await enter(game)
    check = await game.gm.view(await propose(game, SEARCH, 20))
    assert check["narration"] == NOTHING
    assert check["remarks"][0].startswith("“Door” could not be rolled, so nothing was found.")


async def test_only_the_secret_terms_of_the_rooms_check_are_used(game):
    await game.sheet(**{"class": "rogue"})
    traps = {"kind": "class_ability", "ability": "traps"}
    await prepare(game, terms=traps | {"ability": "Trap", "challenge_level": 3, "attribute": "str"})
    await enter(game)
    check = await game.gm.view(await propose(game, traps, 16))
    assert (check["terms"], check["narration"]) == (
        traps | {"challenge_level": 3},
        "A hidden door.",
    )
    listened = await game.gm.view(await propose(game, traps | {"ability": "listen"}, 20))
    assert listened["narration"] == "Fighter keeps still and listens."


async def test_packs_search_needs_no_prepared_difficulty(game):
    await game.gm.ok("configure", settings={"rule_sets": ["dnd5e"]})
    await enter(game)
    skill = {"kind": "dnd5e.skill", "skill": "perception"}
    assert (await game.gm.view(await propose(game, skill)))["status"] == "rolled"
    await propose(game, skill | {"skill": "stealth"})
    assert ["search" in proposal for proposal in await queued(game)] == [False]


async def test_what_follows_a_miss_waits_for_the_gm(game):
    await prepare(game, then={"failure": {"damage": "1d6", "whisper": "A needle: {damage}."}})
    await enter(game)
    check = await propose(game, SEARCH, 1)
    assert (await game.gm.view(check))["held"]["damage"] == "1d6"
    await game.owner.news()
    game.dice.script(4)
    await game.gm.ok("follow", check=check)
    view = await game.gm.view(check)
    assert (view["adjustment"]["hit_points"], "held" in view) == (-4, False)
    assert [push["post"]["parts"] for push in await game.owner.news()] == [["A needle: 4."]]
    assert (await game.gm.error("follow", check=check))["code"] == "refused"


async def test_second_thing_in_a_room_is_found_once_the_first_has_been(game):
    await game.gm.ok("put_character", character=PC | {"id": "elf"})
    await prepare(game, name="A door")
    await prepare(game, name="B cache", search={"finds": "Coins."})
    await enter(game)
    await propose(game, SEARCH, 20)
    game.dice.script(20)
    await game.owner.ok("propose", character="elf", terms=SEARCH)
    assert [check["narration"] for check in await game.other.checks()] == [
        "A hidden door.",
        "Coins.",
    ]


async def test_one_who_is_apart_searches_their_own_room(game):
    await game.gm.ok("put_character", character=PC | {"id": "elf"})
    await prepare(game)
    await enter(game, "Cellar")
    await game.gm.ok("enter", folder="crypt / hall", characters=["pc"])
    assert (await game.gm.view(await propose(game, SEARCH, 20)))["narration"] == "A hidden door."


async def test_without_self_serve_a_search_waits_with_its_room_for_the_gm_alone(game):
    door = await prepare(game)
    await enter(game, self_serve=False)
    id = await propose(game)
    assert "Hall" not in blanked([await game.owner.news(), await game.state("owner")])
    (proposal,) = await queued(game)
    assert (proposal["search"]["prepared_id"], proposal["search"]["terms"]["challenge_level"]) == (
        door,
        1,
    )
    await enter(game, "Cellar")
    game.dice.script(20)
    (check,) = (await game.gm.ok("allow", proposal_id=id))["checks"]
    assert (await game.gm.view(check))["narration"] == "A hidden door."
    assert (await game.gm.error("allow", proposal_id=id))["code"] == "not_found"


@pytest.mark.parametrize(("level", "spent"), [("narrative", 1), ("secret", 0)])
async def test_calling_a_waiting_search_spends_it_unless_in_secret(game, level, spent):
    await enter(game, self_serve=False)
    await game.call(SEARCH, proposal_id=await propose(game), disclosure=level)
    assert len(await game.facts()) == spent


@pytest.fixture
async def editing(game):
    await game.gm.ok("configure", settings={"players_edit": True})
    return game


async def test_player_edits_only_their_own_sheet_and_only_with_leave(game):
    edit = {"character": "pc", "sheet": {"level": "6th"}}
    assert (await game.owner.error("edit_character", **edit))["code"] == "forbidden"
    await game.gm.ok("configure", settings={"players_edit": True})
    (push,) = await game.owner.news()
    assert "scores" in [field["name"] for field in push["character"]["form"]]
    await game.owner.ok("edit_character", **edit)
    for more in ({"name": "Ogre"}, {"owners": {"other": True}}):
        assert (await game.owner.error("edit_character", **edit, **more))["code"] == "forbidden"
    others = [await game.other.error("edit_character", character=id) for id in ("pc", "npc", "no")]
    assert len({(one["code"], one["message"]) for one in others}) == 1
    await game.gm.ok("sync_actor", character=PC)
    assert "Foundry's" in (await game.owner.error("edit_character", **edit))["message"]


async def test_players_edit_is_flagged_even_before_the_first_check(editing):
    sheet = {"hit_points": 30, "scores": {"str": 18}, "skills": {"spot": 90}}
    await editing.owner.ok("edit_character", character="pc", sheet=sheet)
    assert (await editing.call())["sheet_changes"] == [
        "Hit points: 20 → 30",
        "Strength: 16 → 18",
        "Spot (skills): blank → 90",
    ]
    assert "sheet_changes" not in await editing.call()


async def test_search_after_an_edit_waits_until_the_gm_has_visibly_checked(editing):
    game = editing
    await enter(game)
    await game.owner.ok("edit_character", character="pc", sheet={"scores": {"wis": 99}})
    await game.gm.ok("dismiss", proposal_id=await propose(game))
    await game.call(STRENGTH, disclosure="secret")
    id = await propose(game)
    assert [proposal["search"]["edited"] for proposal in await queued(game)] == [True]
    await game.call(STRENGTH)
    assert await propose(game) == id
    await game.gm.ok("allow", proposal_id=id)
    assert (await game.gm.view(await propose(game, {"kind": "perception"})))["status"] == "rolled"


@pytest.mark.parametrize(("change", "waits"), [({"level": 9}, 1), ({"hit_points": 1}, 0)])
async def test_search_after_a_change_to_an_actor_waits_unless_it_was_a_wound(game, change, waits):
    await game.gm.ok("delete_character", character="pc")
    for character in (PC, PC | change):
        await game.gm.ok("sync_actor", character=character)
    await enter(game)
    await propose(game)
    assert len(await queued(game)) == waits
