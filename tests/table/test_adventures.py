"""Adventure files."""

import asyncio
import json
import threading
import unicodedata
from importlib.resources import files

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.docs import blocks
from tests.support.wire import NPC, STRENGTH, Game
from veilroll import limits
from veilroll.rules import toml

DEMO = files("veilroll.server").joinpath("demo.toml").read_text(encoding="utf-8")


@pytest.fixture
async def elsewhere(bridge, wires):
    return await Game.start(wires, bridge.url, await bridge.token("other"), bridge.dice)


async def exported(game, **fields):
    return (await game.gm.ok("export_adventure", **fields))["text"]


async def test_export_carries_over_whole_and_a_second_import_makes_no_copies(game, elsewhere):
    await game.gm.ok("import_adventure", text=DEMO)
    text = await exported(game)
    assert "secrets" in text.splitlines()[0]
    foreseen = await elsewhere.gm.ok("preview_adventure", text=text)
    assert (foreseen["replaced"], await elsewhere.gm.news()) == (["NPC: Ogre"], [])
    assert (await elsewhere.gm.ok("import_adventure", text=text))["added"] == foreseen["added"]
    assert await exported(elsewhere) == text
    state = await elsewhere.state()
    again = await elsewhere.gm.ok("import_adventure", text=text)
    assert (again["added"], again["replaced"], await elsewhere.state()) == ([], [], state)
    changed = await elsewhere.gm.ok("import_adventure", text=text.replace("iron key", "tin key"))
    assert changed["replaced"] == ["Salt Cellar/3 Counting room/Search the ledgers"]
    assert await elsewhere.owner.news() == []


async def test_folder_goes_with_what_it_uses_and_no_more(game):
    await game.gm.ok("import_adventure", text=DEMO)
    text = await exported(game, folder="salt cellar/3 counting room")
    assert [word in text for word in ("Strongbox", "hit_dice", "Mood", "barred")] == [
        True,
        True,
        False,
        False,
    ]


async def test_namesakes_and_awkward_words_survive(game, elsewhere):
    words = 'Say """no""".\n[[checks]]\n\\ \u00e9 \U0001f3b2' + "." * 200
    await game.gm.ok("put_character", character=NPC | {"id": "twin", "level": 9})
    plan = {"name": "A/B", "note": words, "folder": "Hall"}
    ids = [
        (await game.gm.ok("put_prepared", terms=STRENGTH | {"opponent": who}, **plan))["made_id"]
        for who in ("npc", "twin")
    ]
    terms = STRENGTH | {"challenge_levels": {"pc": 3}}
    await game.gm.ok(
        "put_prepared", name="C", terms=terms, then={"any": {"fire": ids[1]}}, search={}
    )
    await elsewhere.sheet(name="Stranger")
    answer = await elsewhere.gm.ok("import_adventure", text=await exported(game))
    assert "“Fighter” alone is left out" in answer["remarks"][0]
    state = await elsewhere.state()
    plans = {plan["id"]: plan for plan in state["prepared"]}
    (first,) = [plan for plan in plans.values() if plan["name"] == "C"]
    second = plans[first["then"]["any"]["fire"]]
    (opponent,) = [c for c in state["characters"] if c["id"] == second["terms"]["opponent"]]
    assert (len(plans), second["note"], opponent["entered"]["level"], first["search"]) == (
        3,
        words,
        9,
        {},
    )


async def test_files_as_editors_save_them_are_the_same_file(game):
    text = DEMO.replace("Brine vats", "Cuves salées")
    await game.gm.ok("import_adventure", text=text)
    for saved in ("\ufeff" + text, text.replace("\n", "\r\n"), unicodedata.normalize("NFD", text)):
        answer = await game.gm.ok("import_adventure", text=saved)
        assert answer["added"] == answer["replaced"] == []


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        (
            'then.success.fire = "The hoard"',
            'then.success.fire = "The horde"',
            "no check “The horde”",
        ),
        ('then.failure.damage = "2d4"', 'then.failure.damage = "2d"', "cannot be rolled"),
        ('label = "Leap clear"', 'lable = "Leap clear"', "Did you mean `label`"),
        ("every = 2", 'every = "often"', "must be a number"),
        ('terms = { kind = "search" }', 'terms = { kind = "serch" }', "cannot be “serch”"),
        ("5-9   Wary", "4-9   Wary", "overlaps"),
        ("hit_dice = 4", "hit_dice = 4000", "from 0 to 200"),
        ('name = "Their mood"', 'name = "who comes"', "twice"),
        ('label = "Creep past"', "label = Creep past", "not TOML"),
        ("[[npcs]]", "[[monsters]]", "Unknown field"),
    ],
)
async def test_mistake_names_its_line_and_nothing_is_imported(game, right, wrong, cause):
    text, before = DEMO.replace(right, wrong), await game.state()
    error = await game.gm.error("import_adventure", text=text)
    assert (text[slice(*error["span"])], cause in error["message"]) == (wrong, True), error
    assert f"line {text.splitlines().index(wrong) + 1}" in error["message"].lower()
    assert (await game.state(), await game.gm.news()) == (before, [])


async def test_only_a_gms_adventure_may_fill_a_larger_frame(game):
    text = f"#{'x' * limits.FRAME_BYTES}\n{DEMO}"
    await game.gm.ok("import_adventure", text=text)
    for wire, type_ in ((game.owner, "import_adventure"), (game.gm, "put_pack")):
        await wire.socket.send(json.dumps({"type": type_, "id": "1", "text": text}))
        with pytest.raises(ConnectionClosed, match="1009"):
            await wire.news()


async def test_manuals_adventure_imports(game):
    (text,) = blocks("adventures", "toml")
    assert (await game.gm.ok("import_adventure", text=text))["remarks"] == []


async def test_other_tables_play_during_an_import_and_its_own_requests_keep_their_order(
    game, elsewhere, monkeypatch
):
    begun, release, read = threading.Event(), threading.Event(), toml.read

    def slow(text):
        begun.set()
        release.wait(10)
        return read(text)

    monkeypatch.setattr(toml, "read", slow)
    sent = [
        await game.gm.send("import_adventure", text=DEMO),
        await game.gm.send("export_adventure"),
    ]
    await asyncio.to_thread(begun.wait, 10)
    await elsewhere.call()
    release.set()
    await game.gm.ok("history")
    answers = [frame for frame in game.gm.frames if frame.get("id") in sent]
    assert ("added" in answers[0], "Strongbox" in answers[1]["text"]) == (True, True)


async def test_two_gms_importing_at_once_make_no_copies(game):
    gms = [game.gm, await game.again("gm")]
    token = (await game.gm.ok("invite", user="co", name="Co", role="gm"))["token"]
    gms.append(await game.wires.hello(game.url, token=token))
    answers = await asyncio.gather(*(gm.ok("import_adventure", text=DEMO) for gm in gms))
    assert sorted(bool(answer["added"]) for answer in answers) == [False, False, True]
    assert len((await game.state())["prepared"]) == DEMO.count("[[checks]]")
