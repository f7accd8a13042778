"""Places, turns and timers."""

from tests.support.wire import PC, STRENGTH

SURE = {"kind": "judgement", "chance": 6, "out_of": 6}


async def repeating(game, folder="Crypt", terms=SURE, every=2, **plan):
    answer = await game.gm.ok(
        "put_prepared", name="Wanderers", terms=terms, folder=folder, every=every, **plan
    )
    return answer["made_id"]


async def fired(game, type_="pass_turns", wire=None, **fields):
    await game.gm.news()
    await (wire or game.gm).ok(type_, **fields)
    return list({check["id"]: check for check in await game.gm.checks()}.values())


async def exploration(game):
    return (await game.state())["exploration"]


async def test_check_repeats_while_the_party_is_in_or_under_its_folder(game):
    await repeating(game, "Crypt/Level 1")
    for folder, count in {"crypt \\ LEVEL  1/Room 4": 1, "Crypt/Level 10": 0, "Crypt": 0}.items():
        await game.gm.ok("enter", folder=folder)
        assert [len(await fired(game, turns=1)) for _ in range(2)] == [0, count]
    await game.gm.ok("enter", folder="crypt/level 1/", characters=["pc"])
    assert (await exploration(game))["folder"] == "Crypt/Level 1"
    assert len(await fired(game, turns=4)) == 2
    assert await game.owner.news() == []


async def test_each_half_of_a_party_meets_its_own_room(game):
    await game.gm.ok("put_character", character=PC | {"id": "elf", "name": "Elf"})
    await game.gm.ok("put_character", character={"id": "mule", "name": "Mule", "owners": ["other"]})
    await repeating(game, "Gas", STRENGTH, every=1, ask=True)
    await game.gm.ok("enter", folder="Hall")
    await game.gm.ok("enter", folder="Gas", characters=["elf", "mule"])
    (check,) = await fired(game, turns=1)
    assert (check["name"], check["disclosure"], check["status"]) == ("Elf", "secret", "rolled")
    await game.gm.ok("enter", folder="Hall")
    assert await fired(game, turns=1) == []


async def test_turn_fires_once_whichever_clock_moves_it(game):
    await repeating(game, "", every=1)
    counts = [
        len(await fired(game, "world_time", seconds=s)) for s in (5000, 5599, 5600, 5000, 5600)
    ]
    counts += [len(await fired(game, turns=turns)) for turns in (1, -2, 2, 1)]
    assert counts == [0, 0, 1, 0, 0, 1, 0, 0, 1]


async def test_foundrys_clock_follows_and_its_echo_is_not_another_turn(game):
    steward = await game.again("gm", foundry=True)

    async def asked():
        pushes = [frame for frame in await steward.news() if frame["type"] == "world_clock"]
        return [(push["only_if"], push["seconds"]) for push in pushes]

    await repeating(game, "", every=1)
    await steward.ok("world_time", seconds=100)
    for _ in range(2):
        await game.gm.ok("pass_turns", turns=1)
    assert await asked() == [(100, 700), (100, 1300)]
    assert await fired(game, "world_time", steward, seconds=700) == []
    assert await asked() == [(700, 1300)]
    await game.gm.ok("take_back_turns")  # Before a slow Foundry has caught up.
    assert await fired(game, "world_time", steward, seconds=1300) == []
    assert await asked() == [(1300, 700)]
    await steward.ok("world_time", seconds=700)
    assert len(await fired(game, "world_time", steward, seconds=1300)) == 1
    assert ((await exploration(game))["turn"], await asked()) == (2, [])


async def test_long_jump_gives_one_summary(game):
    await game.gm.ok("put_roll_table", name="Halls", text="Bats")
    table = await game.gm.ok(
        "put_prepared", name="Who", terms={"kind": "roll_table", "name": "Halls"}
    )
    await repeating(game, "", SURE | {"chance": 1}, then={"success": {"fire": table["made_id"]}})
    await game.gm.ok("put_timer", name="Torch", turns=6)
    await game.gm.news()
    game.dice.script(6, 6, 1, *[6] * 21)
    await game.gm.ok("pass_turns", turns=48)
    told = [frame for frame in await game.gm.news() if frame["type"] in ("post", "check")]
    assert [frame["post"]["parts"][0].splitlines() for frame in told] == [
        [
            "48 turns passed (8 h).",
            "Torch has run out.",
            "“Wanderers”, rolled 24 times. No: 23 times. "
            "Yes, with what follows left to you: turn 6.",
        ]
    ]
    await game.gm.ok("pass_days", days=100_000)
    assert "rolled 1,000 of 7,200,000 times" in str(await game.gm.news())
    assert await game.owner.news() == []


async def test_mistaken_turn_is_taken_back_whole_and_can_be_played_again(game):
    await repeating(
        game, "", STRENGTH, every=1, then={"any": {"modifier": {"name": "Gas", "value": -1}}}
    )
    for name, turns in (("Haste", 1), ("Ward", 5)):
        await game.gm.ok(
            "put_modifier", character="pc", modifier={"name": name, "value": 1, "turns": turns}
        )
    await game.gm.ok("put_timer", name="Torch", turns=2)

    async def now():
        state = await game.state()
        held = {m["name"]: m.get("turns") for m in state["characters"][0]["modifiers"]}
        return held, state["exploration"]

    before = await now()
    checks = await fired(game, turns=2)
    held, explored = await now()
    assert (held, explored["timers"][0]["left"]) == ({"Ward": 3, "Gas": None}, 0)
    await game.gm.ok("take_back_turns", played=2)
    assert await now() == before
    assert [(await game.gm.view(check["id"]))["status"] for check in checks] == ["void"] * 2
    assert (await game.gm.error("take_back_turns", played=2))["code"] == "refused"
    assert len(await fired(game, turns=1)) == 1


async def test_due_check_that_cannot_be_rolled_tells_the_gm_and_the_turn_passes(game):
    await repeating(game, "", {"kind": "roll_table", "name": "Lost"}, every=1)
    await game.gm.ok("pass_turns", turns=2)
    state = await game.state()
    assert [notice["text"] for notice in state["notices"]] == [
        "“Wanderers” was due, and could not be rolled. There is no roll table “Lost”."
    ]
    assert state["exploration"]["turn"] == 2


async def test_prepared_check_keeps_its_place_and_mark_when_it_is_edited(game):
    plan = {"name": "Door", "terms": STRENGTH}
    ids = [(await game.gm.ok("put_prepared", folder="Hall", **plan))["made_id"] for _ in range(2)]
    await game.gm.ok("arrange_prepared", prepared_ids=ids[::-1])
    await game.gm.ok("fire", prepared_id=ids[0], characters=["pc"])
    await game.gm.ok("put_prepared", prepared_id=ids[0], **plan)
    held = [(p["folder"], p["order"], p.get("used")) for p in (await game.state())["prepared"]]
    assert held == [("Hall", 2, True), ("Hall", 1, None)]


async def test_going_back_a_day_that_was_passed_by_mistake_spends_no_turns(game):
    await repeating(game, "", every=1)
    await game.gm.ok("put_timer", name="Torch", turns=6)
    for days in (1, -1):
        await game.gm.ok("pass_days", days=days)
    assert len(await fired(game, turns=1)) == 1
    assert (await exploration(game))["timers"][0]["left"] == 5
