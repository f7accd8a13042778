"""What follows a check, and taking all of it back."""

import pytest

from tests.support.wire import PC, STRENGTH
from veilroll import limits

BLAST = {"failure": {"damage": "2d6"}, "success": {"damage": "half"}}
CURSE = {"name": "Curse", "value": -2}


async def prepare(game, name="Next", terms=STRENGTH, **plan):
    return (await game.gm.ok("put_prepared", name=name, terms=terms, **plan))["made_id"]


async def sheet_of(game, id="pc"):
    return next(c for c in (await game.state())["characters"] if c["id"] == id)


async def statuses(game):
    return [check["status"] for check in (await game.gm.ok("history"))["checks"]]


async def posts(wire):
    return [frame["post"] for frame in await wire.news() if frame["type"] == "post"]


@pytest.mark.parametrize("ask", [False, True])
async def test_damage_is_rolled_once_for_the_call_and_halved_on_a_save(game, ask):
    await game.gm.ok("put_character", character=PC | {"id": "elf"})
    game.dice.script(*([3, 4, 1, 20] if ask else [1, 20, 3, 4]))
    called = await game.gm.ok("call", characters=["pc", "elf"], terms=STRENGTH, then=BLAST, ask=ask)
    for check in called["checks"]:
        if ask:
            await game.owner.ok("roll", check=check)
        await game.gm.ok("apply", check=check)
    assert [(await game.gm.view(check))["damage"] for check in called["checks"]] == [7, 3]
    assert [(await sheet_of(game, id))["entered"]["hit_points"] for id in ("pc", "elf")] == [13, 17]
    assert not [view for view in await game.other.checks() if "damage" in view]


async def test_outcome_takes_the_entry_of_the_one_it_is_like_unless_it_has_its_own(game):
    lore, then = {"kind": "lore", "skill": "religious lore"}, {"failure": {"damage": "4"}}
    assert (await game.call(lore, outcome="blunder", then=then))["damage"] == 4
    assert "damage" not in await game.call(lore, outcome="blunder", then=then | {"blunder": {}})
    doubled = then | {"blunder": {"damage": "Double"}}
    assert (await game.call(lore, outcome="blunder", then=doubled))["damage"] == 8


async def test_whisper_is_all_that_an_owner_gets_of_a_secret_check(game):
    steward = await game.again("gm", foundry=True)
    await game.sheet(owners=["owner", "friend"])
    await game.owner.news()
    then = {"any": {"whisper": "{name} feels watched [d1]."}}
    check = await game.call(then=then, disclosure="secret")
    (push,) = await game.owner.news()
    assert (push["post"]["parts"], push["post"]["private"]) == (["Fighter feels watched 1."], True)
    assert "friend" not in str(push)
    assert (await game.owner.ok("history", posts=True))["posts"] == [push["post"]]
    assert "posts" not in await game.other.ok("history", posts=True)
    await game.gm.ok("void", check=check["id"])
    assert "cannot recall the whisper" in (await game.gm.view(check["id"]))["remarks"][-1]
    assert await game.other.news() == await game.owner.news() == []
    assert "card" not in [frame["type"] for frame in await steward.news()]


async def test_gm_posts_to_chosen_players(game):
    await game.gm.ok("invite", user="third", name="Third")
    await game.gm.ok("post", text="Psst [d1]", to=["owner", "third"])
    ((mine,), (gms,)) = await posts(game.owner), await posts(game.gm)
    assert (gms.pop("to"), mine, await game.other.news()) == (["owner", "third"], gms, [])
    for searched in ("", "psst"):  # A search moves it into the index.
        await game.gm.ok("history", search=searched, posts=True)
        assert (await game.owner.ok("history", posts=True))["posts"] == [mine]
    assert "Psst" in (await game.owner.ok("export", format="csv"))["text"]
    assert "Psst" not in (await game.gm.ok("export", format="csv", scope="recap"))["text"]
    assert (await game.owner.error("post", text="x", to=["other"]))["code"] == "forbidden"
    for to in ([], ["nobody"]):
        assert (await game.gm.error("post", text="x", to=to))["field"] == "to"


async def test_modifier_is_secret_unless_marked_and_its_turns_always_are(game):
    await game.call(then={"any": {"modifier": CURSE}}, disclosure="secret")
    assert await game.owner.news() == []
    limp = {"name": "Limp", "value": -1, "secret": False}
    await game.call(then={"any": {"modifier": limp | {"turns": 2}}}, disclosure="secret")
    (push,) = await game.owner.news()
    assert push["character"]["modifiers"] == [{"name": "Limp", "value": -1}]
    await game.gm.ok("pass_turns", turns=1)
    assert await game.owner.news() == []
    await game.gm.ok("pass_turns", turns=1)
    assert [held["name"] for held in (await sheet_of(game))["modifiers"]] == ["Curse"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_voids_in_any_order_bring_back_the_modifier_from_before(game, order):
    own = {"name": "curse", "value": -9, "secret": True}
    await game.gm.ok("put_modifier", character="pc", modifier=own)
    checks = [await game.call(then={"any": {"modifier": CURSE | {"value": n}}}) for n in (1, 2)]
    await game.gm.ok("void", check=checks[order[0]]["id"])
    assert [held["value"] for held in (await sheet_of(game))["modifiers"]] == [order[1] + 1]
    await game.gm.ok("void", check=checks[order[1]]["id"])
    assert (await sheet_of(game))["modifiers"] == [own]


@pytest.mark.parametrize(
    ("first", "second", "fires"),
    [
        ({"disclosure": "narrative"}, {"disclosure": "secret"}, True),
        ({"disclosure": "narrative"}, {"disclosure": "blind"}, False),
        ({"disclosure": "secret"}, {}, False),
        ({"disclosure": "open"}, {}, True),
        ({"disclosure": "open", "audience": "owners"}, {}, False),
        ({"disclosure": "open", "audience": "owners"}, {"audience": "owners"}, True),
    ],
)
async def test_further_check_fires_by_itself_only_if_that_tells_nothing(game, first, second, fires):
    then = {"failure": {"fire": (plan := await prepare(game, **second))}}
    foreseen = await game.gm.ok("preview", characters=["pc"], terms=STRENGTH, then=then, **first)
    assert foreseen["then"] == {
        "failure": [f"“Next” is {'rolled at once' if fires else 'offered to you'}"]
    }
    check = await game.call(outcome="failure", then=then, **first)
    assert list(check["followed"]) == ["checks" if fires else "offer"]
    if not fires:
        taking = {"prepared_id": plan, "characters": ["pc"], "after": [check["id"]]}
        await game.gm.ok("fire", **taking)
        assert "already" in (await game.gm.error("fire", **taking))["message"]
    await game.gm.ok("void", check=check["id"])
    assert await statuses(game) == ["void", "void"]


async def test_void_takes_back_a_whole_chain(game):
    last = await prepare(game, "Last", ask=True, disclosure="open")
    harm = {"any": {"damage": "5", "modifier": CURSE, "fire": last}}
    trap = await prepare(game, "Trap", disclosure="open", then=harm)
    first = await game.call(disclosure="open", then={"any": {"fire": trap}})
    await game.gm.ok("apply", check=first["followed"]["checks"][0])
    assert await statuses(game) == ["waiting", "rolled", "rolled"]
    await game.gm.ok("void", check=first["id"])
    after = await sheet_of(game)
    assert await statuses(game) == ["cancelled", "void", "void"]
    assert (after["entered"]["hit_points"], after.get("modifiers")) == (20, None)


async def test_chain_that_loops_stops_at_the_stated_depth(game):
    plan = {"name": "Again", "terms": STRENGTH, "disclosure": "secret"}
    id = await prepare(game, **plan)
    await game.gm.ok("put_prepared", prepared_id=id, then={"any": {"fire": id}}, **plan)
    await game.gm.ok("fire", prepared_id=id, characters=["pc"])
    checks = (await game.gm.ok("history"))["checks"]
    assert len(checks) == limits.CHAIN_DEPTH
    assert "A chain ends after" in checks[0]["remarks"][0]


async def test_group_that_fails_gets_one_further_call_and_stays_one_call_itself(game):
    await game.gm.ok("put_character", character=PC | {"id": "elf"})
    dart = await prepare(game, disclosure="secret")
    then = {"failure": {"fire": dart, "whisper": "Click."}}
    first = await game.call(characters=["pc", "npc", "elf"], outcome="failure", then=then)
    for check in (first["id"], first["followed"]["checks"][0]):
        assert len((await game.gm.ok("look", check=check, call=True))["checks"]) == 3


async def test_what_cannot_follow_is_skipped_and_never_refuses_a_players_roll(game):
    await game.gm.ok("put_modifier", character="pc", modifier=CURSE)
    gone = await prepare(game)
    unable = await prepare(game, terms={"kind": "cast", "spell": "Wish"}, disclosure="secret")
    checks = [
        await game.call(ask=True, then={"any": entry})
        for entry in ({"fire": gone}, {"fire": unable}, {"modifier": CURSE})
    ]
    await game.gm.ok("delete_prepared", prepared_id=gone)
    await game.owner.news()
    for check, cause in zip(checks, ("deleted", "was not rolled", "left out"), strict=True):
        await game.owner.ok("roll", check=check["id"])
        assert cause in (await game.gm.view(check["id"]))["remarks"][0]
    assert [frame["type"] for frame in await game.owner.news()] == ["check"] * 3


async def test_further_check_that_is_refused_halfway_leaves_nothing(game, monkeypatch):
    await game.gm.ok("put_fact", fact={"fact": "item", "item": "ring"})
    monkeypatch.setattr(limits, "WAITING_CHECKS", 0)
    then = {"any": {"fire": await prepare(game, ask=True)}}
    check = await game.call(disclosure="open", then=then)
    assert "may wait at once" in check["remarks"][0]
    assert await statuses(game) == ["rolled"]
    assert "used" not in (await game.state())["prepared"][0]


async def test_grievous_consequence_waits_for_yes(game):
    then = {"success": {"whisper": "A hit."}, "grievous": {"whisper": "A maiming."}}
    for confirmed in (False, True):
        check = await game.call({"kind": "strike"}, outcome="grievous", then=then)
        assert [post["parts"] for post in await posts(game.owner)] == [["A hit."]]
        await game.gm.ok("confirm", check=check["id"], confirmed=confirmed)
        assert [post["parts"] for post in await posts(game.owner)] == [["A maiming."]] * confirmed


async def test_request_leads_to_no_more_than_the_limit_and_the_rest_is_offered(game, monkeypatch):
    monkeypatch.setattr(limits, "CHAIN_STEPS", 3)
    then = {"any": {"fire": await prepare(game, disclosure="secret")}}
    check = await game.call(narration={"any": "[d1] [d1]"}, then=then)
    assert (list(check["followed"]), await statuses(game)) == (["offer"], ["rolled"])
    assert (await game.refused(STRENGTH, narration={"any": "[d6]" * 11}))["code"] == "limit"
