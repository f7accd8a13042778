"""A table's own packs, over a socket."""

import unicodedata

import pytest

from tests.support.docs import blocks
from tests.support.kinds import HOUSE
from tests.support.wire import STRENGTH, Game
from veilroll import limits
from veilroll.testing import local_bridge

STEADY = {"kind": "house.steady"}


def pack(roll="1d6", more="", top="", id="p"):
    return f'id = "{id}"\n{top}\n[kinds.k]\nroll = "{roll}"\n{more}\n'


def judged(when):
    return f'outcomes = [{{ id = "success", when = "{when}" }}, {{ id = "failure" }}]'


@pytest.fixture
async def house(game):
    await game.gm.ok("put_pack", text=HOUSE)
    await game.sheet(numbers={"Nerve": "+2"})
    for wire in (game.gm, game.owner):
        await wire.news()
    return game


async def test_check_has_its_working_and_each_level_shows_its_share(house):
    for name, secret in (("Blessing", False), ("Curse", True)):
        modifier = {"name": name, "value": -2 if secret else 1, "secret": secret}
        await house.gm.ok("put_modifier", character="pc", modifier=modifier)
    terms = STEADY | {"Difficulty": " ９ ", "dice": "Helped", "modifier": "−1"}
    check = await house.call(terms, 6, 1, 5, disclosure="total")
    assert check["terms"] == STEADY | {"difficulty": 9, "dice": "helped", "modifier": -1}
    assert [(line["label"], line["value"]) for line in check["working"]] == [
        ("3d6kh2", 11), ("Nerve", 2), ("floor(Pluck / 2)", 2), ("Blessing", 1), ("Curse", -2),
        ("GM's modifier", -1), ("Total", 13), ("Difficulty", 9),
    ]  # fmt: skip
    assert (check["outcome"], check["narration"]) == ("unshaken", "Fighter does not blink.")
    shown = await house.owner.view(check["id"])
    assert (shown["label"], shown["dice"], shown["total"]) == ("Steady nerves", [6, 1, 5], 16)
    found = await house.gm.ok("history", kind="house.steady", outcome="unshaken")
    assert found["checks"] == [check]
    odds = (await house.gm.ok("odds", characters=["pc"], terms=STEADY | {"difficulty": 30}))["odds"]
    assert odds["pc"] == pytest.approx({"unshaken": 1 / 36, "success": 0, "failure": 35 / 36})


async def test_wrong_terms_and_missing_numbers_are_named(house):
    for wrong, said in (
        ({"dificulty": 3}, "Did you mean `difficulty`"),
        ({"difficulty": 5000}, "runs from -1,000 to 1,000"),
        ({"difficulty": True}, "difficulty"),
        ({"dice": "many"}, "`plain`, `helped`"),
    ):
        assert said in (await house.refused(STEADY | wrong))["message"]
    refusal = await house.refused(STEADY, ["npc"])
    assert (refusal["code"], refusal["field"]) == ("incomplete_sheet", "numbers.nerve")
    assert "Ogre has no Nerve" in refusal["message"]


async def test_only_the_chosen_value_needs_its_numbers_and_a_secret_one_is_not_named(game):
    choices = 'terms.way = { choices = { rash = "@scores.str / 5", wary = "@luck" } }'
    text = pack("1d6 + @way + 0.9", f'lead = "way"\ntarget = "@way"\n{choices}', "sheet.luck = {}")
    await game.gm.ok("put_pack", text=text)
    check = await game.call({"kind": "p.k"}, 2, disclosure="total")
    assert (check["total"], check["own_total"], check["about"]) == (6, 2, "Rash")
    await game.gm.ok("disclose", check=check["id"], disclosure="open")
    assert "rash" not in str(await game.owner.news()).lower()
    assert (await game.refused({"kind": "p.k", "way": "wary"}))["field"] == "numbers.luck"


async def test_count_sees_dropped_dice_and_the_pool_comes_from_the_sheet(game):
    text = pack("(@level - 2)d6r1kh1", judged("count(6) >= 2 and count(1) == 0 and natural == 6"))
    await game.gm.ok("put_pack", text=text)
    assert (await game.call({"kind": "p.k"}, 6, 1, 3, 6))["outcome"] == "success"
    assert (await game.call({"kind": "p.k"}, 6, 5, 3))["outcome"] == "failure"
    await game.sheet(level=2)
    assert "Fighter would roll 0d6" in (await game.refused({"kind": "p.k"}))["message"]


@pytest.mark.parametrize(
    ("text", "said", "pointed_at"),
    [
        (pack("2d6 + @levl"), "`kinds.k.roll`, at character 7", "@levl"),
        (pack("2d6 + level"), "A name has an @", "level"),
        (pack("2d6 + 3d6kh4"), "Cannot keep 4 of 3", "3d6kh4"),
        (pack("2d6 fire"), "end of the formula", "fire"),
        (pack("(1d4)d6"), "cannot hold dice", "(1d4)d6"),
        (pack("6 / 1d4"), "not by dice", "1d4"),
        (pack("1d6 / 0"), "by zero", "0"),
        (pack("1d6 / (2 - 2)"), "divides by zero", None),
        (pack("__import__('os')"), "The functions are", "__import__("),
        (pack("1d6 * @n", "terms.n = {}"), "added or subtracted", "@n"),
        (pack("(@n)d6", "terms.n = {}"), "added or subtracted", "@n"),
        (pack("@n", 'terms.n.choices = { a = "1", b = "1d6" }'), "cannot hold dice", "@n"),
        (
            pack("2 * @a", 'terms.a = { secret = false, choices.x = "1 + @b" }\nterms.b = {}'),
            "`kinds.k.terms.a.choices.x`",
            "@b",
        ),
        (pack("@a", 'terms.a.choices.x = "1 + @a"'), "from itself", "@a"),
        (pack(top='sheet.a.default = "@b"\nsheet.b.default = "@a"'), "from itself", "@b"),
        (pack(more='target = "10 + 1d4"'), "A target cannot hold dice", "1d4"),
        (pack(more=judged("total > 1d4")), "`kinds.k.outcomes[0].when`", "1d4"),
        (pack(more=judged("total > target")), "has no `target`", "target"),
        (pack(more=judged("total > 2 and 5")), "two whole comparisons", "total > 2 and 5"),
        (pack(more=judged("(total > 2) + 1 > 0")), "not a number", "(total > 2) + 1"),
        (pack(more=judged("6 / total > 1")), "could be zero", "total"),
        (pack("3", judged("natural == 1")), "rolls no dice", "natural"),
        (pack(more='outcomes = [{ id = "a" }, { id = "b" }]'), "needs a `when`", None),
        (pack(more='outcomes = [{ id = "a", when = "total > 1" }]'), "The last outcome", None),
        (pack(more='outcomes = [{ id = "a", like = "a" }]'), "in a circle", None),
        (pack(more='outcomes = [{ id = "any" }]'), "is taken", None),
        (pack(more='label = "{dc}"\nterms.dc = {}'), "Players read this", None),
        (pack(more='label = "{name}"\nterms.name = {}'), "`kinds.k.terms.name`", None),
        (pack(more='terms.n.choices = { "-2" = "-2" }'), "`kinds.k.terms.n.choices.-2`", None),
        (pack(more="terms.modifier = {}"), "`kinds.k.terms.modifier`", None),
        (pack(more="terms.n = { default = 9, max = 5 }"), "`kinds.k.terms.n.default`", None),
        (pack(more='lead = "n"'), "`kinds.k.lead`", None),
        (pack(more='modifies = "target"'), "`kinds.k.modifies`", None),
        (pack(more='titel = "x"'), "`kinds.k.titel`. Did you mean `title`", None),
        (pack(more="title = “x”"), "Quotes must be straight", "title = “x”"),
        (pack(more='title = "Caf\ufffd"'), "UTF-8", None),
        (pack(id="percentile"), "is taken", None),
        (pack(id="a.b"), "`id`", None),
        ('id = "p"', "`kinds` is needed", None),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
async def test_mistake_is_refused_with_its_place_and_changes_nothing(game, text, said, pointed_at):
    for type_ in ("preview_pack", "put_pack"):
        refusal = await game.gm.error(type_, text=text)
        assert said in refusal["message"]
        assert (refusal.get("span") and text[slice(*refusal["span"])]) == pointed_at
    assert await game.gm.news() == []


DOUBLING = "\n".join(f'sheet.n{n}.default = "@n{n + 1} + @n{n + 1}"' for n in range(9))
CHAIN = "\n".join(f'sheet.n{n}.default = "@n{n + 1}"' for n in range(150))


@pytest.mark.parametrize(
    "text",
    [
        pack() + "#" * limits.PACK_LENGTH,
        pack(top="a" + ".a" * 10_000 + " = 1"),
        pack(top="a = " + "[" * 10_000),
        pack("1" + "+1" * 200),
        pack("(" * 30 + "1" + ")" * 30),
        pack("@n0", top=f"{DOUBLING}\nsheet.n9 = {{}}"),
        pack("@n0", top=f"{CHAIN}\nsheet.n150 = {{}}"),
        pack("101d2"),
        pack("30d20kh15"),
        pack("1d10000 * 1d10000"),
        pack("@d", 'terms.d = { secret = false, choices = { a = "1d6", b = "90d100" } }'),
        pack("999999999 * 999999999"),
    ],
    ids=range(12),
)
async def test_pack_past_a_limit_is_refused(game, text):
    refusal = await game.gm.error("put_pack", text=text)
    assert refusal["code"] == "limit" or "deep" in refusal["message"]


async def test_costly_odds_are_refused_but_the_check_still_rolls(game):
    for roll in ("40d6", "10d10kh3", "(@level + 3)d10kh4"):
        await game.gm.ok("put_pack", text=pack(roll, judged("total > 9")))
    await game.sheet(level=50)
    call = {"characters": ["pc"], "terms": {"kind": "p.k"}}
    assert (await game.gm.error("odds", **call))["code"] == "limit"
    await game.gm.ok("call", **call)


async def test_table_has_so_many_packs(game):
    for n in range(limits.PACKS_A_TABLE):
        await game.gm.ok("put_pack", text=pack(id=f"p{n}"))
    assert (await game.gm.error("put_pack", text=pack()))["code"] == "limit"
    await game.gm.ok("put_pack", text=pack("1d8", id="p0"))


async def test_pack_as_editors_save_it_gives_the_same_result(game):
    clean = HOUSE.replace("Steady nerves", "Sérénité").replace("@nerve", "@âme")
    clean = clean.replace("nerve =", '"âme" =')
    saved = [
        clean,
        "\ufeff" + clean.replace("\n", "\r\n"),
        unicodedata.normalize("NFD", clean),
        f"```toml\n{clean}```".replace(" =", "\u00a0=").replace("\n", "\r"),
        clean.replace("@dice + @âme", "@Dice＋@ÂME").replace(">=", "≥").replace(" or ", " OR "),
        clean.replace("default = 7", 'default = " 7"').replace('"2d6"', '"2D6"'),
    ]
    await game.sheet(numbers={"Âme": 1})
    results = []
    for text in saved:
        sample = await game.gm.ok("preview_pack", text=text)
        await game.gm.ok("put_pack", text=text)
        check = await game.call(STEADY, 3, 4)
        results.append([sample["kinds"], check["label"], check["working"], check["outcome"]])
    assert results == [results[0]] * len(saved)
    assert results[0][1] == "Sérénité"


async def test_replacing_or_deleting_loses_nothing(tmp_path, wires):
    labelled = HOUSE.replace('id = "unshaken",', 'id = "unshaken", label = "Cool as ice",')
    async with local_bridge(tmp_path) as bridge:
        game = await Game.start(wires, bridge.url, token := await bridge.token(), bridge.dice)
        await game.gm.ok("configure", settings={"initiative_die": 6})
        await game.gm.ok("put_pack", text=labelled)
        await game.sheet(numbers={"nerve": 2})
        wording = {"house.steady": {"failure": "No."}}
        await game.gm.ok("configure", settings={"wording": wording})
        rolled = await game.call(STEADY, 6, 6, disclosure="open")
        waiting = [(await game.call(STEADY, ask=True))["id"] for _ in range(2)]
        plan = (await game.gm.ok("put_prepared", name="Crypt", terms=STEADY))["made_id"]
        other = pack(id="house")
        assert (await game.gm.ok("preview_pack", text=other))["gone"] == ["Steady nerves"]
        await game.gm.ok("put_pack", text=other)
        await game.gm.ok("roll", check=waiting[0], dice=[1, 2])
        assert (await game.gm.view(waiting[0]))["narration"] == "Fighter holds."
    async with local_bridge(tmp_path) as bridge:
        gm = await wires.hello(bridge.url, token=token)
        await gm.ok("call", characters=["pc"], terms={"kind": "house.k"})
        await gm.ok("delete_pack", pack="House")
        await gm.ok("configure", settings={"initiative_die": 8})
        await gm.ok("roll", check=waiting[1], dice=[1, 1])
        assert (await gm.view(waiting[1]))["narration"] == "No."
        assert await gm.view(rolled["id"]) == rolled | {
            "tone": "good",
            "terms": rolled["terms"] | {"modifier": 0},
        }
        assert "Cool as ice" in (await gm.ok("export", format="csv"))["text"]
        fire = {"prepared_id": plan, "characters": ["pc"]}
        assert "has gone" in (await gm.error("fire", **fire))["message"]
        await gm.ok("put_pack", text=HOUSE.replace("default = 7", "default = 1"))
        bridge.dice.script(1, 1)
        check = await gm.view((await gm.ok("fire", **fire))["checks"][0])
        assert (check["target"], check["narration"]) == (7, "No.")


async def test_copy_of_a_shipped_pack_is_one_tables_own(game, bridge):
    elsewhere = await Game.start(game.wires, game.url, await bridge.token("other"), game.dice)
    check = {"kind": "dnd5e.check", "dc": 10}
    assert "is off" in (await game.refused(check))["message"]
    assert (await game.gm.error("delete_pack", pack="dnd5e"))["code"] == "refused"
    text = (await game.gm.ok("get_pack", pack="dnd5e"))["text"]
    await game.gm.ok("put_pack", text=text.replace('"1d20"', '"2d10"'))
    await elsewhere.gm.ok("configure", settings={"rule_sets": ["dnd5e"]})
    assert (await game.call(check, 1, 2))["total"] == 6
    assert (await elsewhere.call(check, 20))["total"] == 23
    await game.gm.ok("delete_pack", pack="dnd5e")
    assert (await game.call(check, 20))["total"] == 23


async def test_table_shows_only_its_games_kinds_and_fields(game):
    async def shown(*rule_sets):
        await game.gm.ok("configure", settings={"rule_sets": rule_sets})
        catalogue = (await game.state())["info"]["catalogue"]
        fields = {f["name"]: [c["value"] for c in f.get("choices", [])] for f in catalogue["sheet"]}
        return {kind["kind"].partition(".")[0] for kind in catalogue["kinds"]}, fields

    kinds, fields = await shown("pf2e")
    assert kinds == {"pf2e", "initiative", "judgement", "roll_table"}
    assert "will" in fields["numbers"]
    assert not fields.keys() & {"scores", "primes", "saves", "armour"}
    assert (await shown("dnd5e"))[1]["scores"] == ["str", "dex", "con", "int", "wis", "cha"]
    assert "numbers" not in (await shown("percentile"))[1]
    assert (await game.gm.error("configure", settings={"rule_sets": []}))["code"] == "invalid"


async def test_search_reads_the_same_and_defaults_to_no_more_than_narrative(game):
    await game.gm.ok("put_pack", text=blocks("rules/packs", "toml")[1])
    wording = {"dnd5e.skill": {"success": "Yes.", "failure": "No."}}
    settings = {"disclosure": "open", "rule_sets": ["delve", "dnd5e"], "wording": wording}
    await game.gm.ok("configure", settings=settings)
    sneak = {"kind": "dnd5e.skill", "skill": "stealth", "dc": 10}
    for terms in ({"kind": "delve.listen"}, sneak):
        good, bad = [await game.call(terms, face) for face in (12, 1)]
        assert (good["outcome"], bad["outcome"]) == ("success", "failure")
        assert (good["narration"], good["disclosure"]) == (bad["narration"], "narrative")
    check = await game.call(sneak, 12, disclosure="total", narration={"success": "Unseen."})
    assert (check["narration"], check["disclosure"]) == ("Unseen.", "total")
    check = await game.call(sneak | {"skill": "arcana"}, 12)
    assert (check["narration"], check["disclosure"]) == ("Yes.", "open")


async def test_lasting_modifiers_go_where_the_kind_says(game):
    await game.gm.ok("configure", settings={"rule_sets": ["old_school"]})
    await game.sheet(numbers={"morale": 7, "climb": 50})
    await game.gm.ok("put_modifier", character="pc", modifier={"name": "Blessing", "value": 1})
    ring = {"name": "Ring", "value": "+10%", "kinds": ["old_school.thief"]}
    await game.gm.ok("put_modifier", character="pc", modifier=ring)
    climb = await game.call({"kind": "old_school.thief", "skill": "climb"}, 61)
    assert (climb["total"], climb["target"]) == (61, 61)
    assert (await game.call({"kind": "old_school.morale", "modifier": 2}, 1, 1))["target"] == 9


async def test_check_for_no_one(game):
    await game.gm.ok("configure", settings={"rule_sets": ["old_school", "attribute_checks"]})
    await game.owner.news()
    reaction = {"kind": "old_school.reaction"}
    for terms, dice in ((reaction, (1, 1)), ({"kind": "judgement", "chance": "1-in-6"}, (1,))):
        check = await game.call(terms, *dice, characters=[])
        assert (check["character_id"], check["disclosure"]) == ("", "secret")
        await game.gm.ok("void", check=check["id"])
    assert await game.owner.news() == []
    await game.call(reaction, 1, 1, characters=[], disclosure="narrative", label="{name} is seen")
    (told,) = await game.owner.checks()
    assert (told["label"], told["narration"]) == (
        "The party is seen",
        "They go for the party at once.",
    )
    for terms in (STRENGTH, reaction | {"speaker": "added"}):
        assert (await game.refused(terms, []))["field"] == "characters"


async def test_table_that_loses_its_last_game_is_asked_again(house):
    await house.gm.ok("configure", settings={"rule_sets": ["house"]})
    await house.gm.ok("delete_pack", pack="house")
    assert (await house.state())["info"]["undecided"]
    await house.call(STRENGTH)
    await house.gm.ok("put_pack", text=pack())
    info = (await house.state())["info"]
    assert (info["settings"]["rule_sets"], info.get("undecided")) == (["p"], None)
