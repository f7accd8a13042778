import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest
from markdown_it import MarkdownIt

from tests.support.wire import STRENGTH
from veilroll import limits
from veilroll.store.entries import Entries

MARKUP = "<img src=x onerror=alert(1)> **b** [a](javascript:x) ![i](u) `c` &amp; \n# h\n<b>"


async def labels(wire, **query):
    return [view["label"] for view in (await wire.ok("history", **query))["checks"]]


async def test_pages_are_newest_first_and_skip_what_is_hidden(game):
    for n in range(6):
        await game.call(label=str(n), disclosure="secret" if n % 2 else "narrative")
    page = await game.other.ok("history", limit=2)
    assert [view["label"] for view in page["checks"]] == ["4", "2"]
    last = await game.other.ok("history", before=page["next_id"])
    assert ([view["label"] for view in last["checks"]], "next_id" in last) == (["0"], False)
    assert await labels(game.gm) == list("543210")


async def test_gm_searches_and_filters(game):
    await game.call(STRENGTH, 20, label="Force the Door", note="Trapped with a glyph")
    lie = await game.call({"kind": "remember"}, 99, characters=["npc"], label="Café lore")
    assert await labels(game.gm, search="DOO forc") == ["Force the Door"]
    assert await labels(game.gm, search='glyph" OR *') == []
    assert await labels(game.gm, search="cafe") == ["Café lore"]
    for query in (
        {"character": "npc"},
        {"kind": "Remember"},
        {"outcome": "failure"},
        {"disclosure": "secret"},
    ):
        assert await labels(game.gm, **query) == ["Café lore"]
    await game.gm.ok("disclose", check=lie["id"], disclosure="narrative", narration="A ghost")
    assert await labels(game.gm, search="ghost") == ["Café lore"]
    assert await labels(game.gm, search="mind") == await labels(game.gm, disclosure="secret") == []
    assert (await game.other.error("history", search="glyph"))["code"] == "forbidden"


async def test_recap_holds_only_what_every_player_may_see(game):
    await game.call(label="Public", note="Hidden")
    await game.call(label="Hidden", audience="owners")
    await game.call(label="Hidden", disclosure="secret")
    await game.gm.ok("post", text="Hidden", audience="gm")
    for form in ("csv", "markdown"):
        recap = (await game.gm.ok("export", format=form))["text"]
        assert ("Public" in recap, "Hidden" in recap, "Challenge" in recap) == (True, False, False)
        assert (await game.gm.ok("export", format=form, scope="record"))["text"].count(
            "Hidden"
        ) == 4
    assert (await game.other.error("export", format="csv", scope="record"))["code"] == "forbidden"


async def test_export_runs_across_pages(game):
    for n in range(205):
        await game.gm.send("call", characters=["pc"], terms=STRENGTH, label=f"n{n}")
    first = await game.gm.ok("export", format="csv")
    rest = await game.gm.ok("export", format="csv", after=first["next_id"])
    rows = csv.DictReader(io.StringIO(first["text"] + rest["text"]))
    assert [row["label"] for row in rows] == [f"n{n}" for n in range(205)]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1+1", "@SUM(1)", " =1", "\t=1", "＝1", "a;=1", "a\n=1"]
)
async def test_csv_cell_never_becomes_a_formula(game, text):
    await game.sheet(name=text)
    await game.call(label="x" + text, note=text, narration={"success": text, "failure": text})
    await game.owner.ok("post", text=text)
    exported = (await game.gm.ok("export", format="csv", scope="record"))["text"]
    for delimiter in ",;\t":
        cells = [c for row in csv.reader(io.StringIO(exported), delimiter=delimiter) for c in row]
        assert not [cell for cell in cells if cell.lstrip(" ").startswith(tuple("=+-@＝"))]


async def test_markdown_keeps_markup_as_text(game):
    await game.sheet(name=MARKUP)
    await game.call(label=MARKUP, note=MARKUP, narration={"success": MARKUP, "failure": MARKUP})
    await game.owner.ok("post", text=MARKUP)
    exported = (await game.gm.ok("export", format="markdown", scope="record"))["text"]
    inline = [child for token in MarkdownIt().parse(exported) for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "strong_open", "strong_close"}
    assert "".join(child.content for child in inline).count(" ".join(MARKUP.split())) == 5


@pytest.mark.parametrize(
    ("terms", "about"),
    [
        (
            {"kind": "saving_throw", "category": "poison", "opponent": "npc"},
            "Poison · against Ogre",
        ),
        ({"kind": "percentile_save", "save": "magic"}, "Magic"),
        ({"kind": "attune", "item": "ring of embers"}, "Ring of embers"),
        ({"kind": "bend_bars", "obstacle": "portcullis"}, "Portcullis"),
        ({"kind": "cast", "spell": "light"}, "Light"),
        ({"kind": "service", "npc": "Innkeeper"}, "Innkeeper"),
        (STRENGTH, "“I pocket the gem”"),
    ],
)
async def test_gm_alone_is_told_what_a_check_was_about(game, terms, about):
    proposal = await game.owner.ok("propose", character="pc", text="I pocket the gem")
    answering = proposal["made_id"] if terms is STRENGTH else None
    check = await game.call(terms, label="Hm", disclosure="total", proposal_id=answering)
    assert check["about"] == about
    assert await labels(game.gm, search=about) == ["Hm"]
    for scope in ("record", "recap"):
        exported = (await game.gm.ok("export", format="csv", scope=scope))["text"]
        (row,) = csv.DictReader(io.StringIO(exported))
        assert row["about"] == (about if scope == "record" else "")
    assert "about" not in await game.owner.view(check["id"])


@pytest.mark.parametrize("form", ["csv", "markdown"])
async def test_skillroll_keeps_its_outcome_in_an_export(game, form):
    game.dice.script(80)
    await game.owner.ok("post", text="[skillroll+20]")
    assert "= 100, near success)" in (await game.owner.ok("export", format=form))["text"]


@pytest.mark.parametrize(
    "typed", ["a\u19b0b", "नमस्ते", "\u0301", "a\u0301 \u0301", "x\0y", "İ ǅ ß", "🎲", "a_b", "²½"]
)
async def test_search_splits_words_as_the_index_does(game, typed):
    await game.call(label=f"Door {typed} end")
    await game.call(label="Other")
    assert await labels(game.gm, search=f"doo {typed}") == [f"Door {typed} end"]


async def pages(wire, type_, mark, **fields):
    found = [await wire.ok(type_, **fields)]
    while "next_id" in found[-1]:
        found.append(await wire.ok(type_, **fields, **{mark: found[-1]["next_id"]}))
    return found


async def test_pages_are_bounded_in_bytes_and_lose_nothing(game):
    ids = [(await game.gm.ok("post", text=f"{n} " + "𝄞" * 3990))["made_id"] for n in range(40)]
    history = await pages(game.other, "history", "before", limit=200, posts=True)
    assert [post["id"] for page in history for post in page["posts"]] == ids[::-1]
    export = await pages(game.other, "export", "after", format="markdown")
    assert "".join(page["text"] for page in export).count("𝄞" * 3990) == 40
    for page in history + export:
        assert len(json.dumps(page, ensure_ascii=False).encode()) < 1.01 * limits.PAGE_BYTES


async def test_hidden_words_do_not_shorten_a_players_page(game):
    for _ in range(40):
        await game.call(note="𝄞" * 4000)
    assert len(await labels(game.gm)) < len(await labels(game.other)) == 40


async def test_players_page_does_no_work_for_secret_checks(game, bridge, monkeypatch):
    shown = await game.call(label="Shown later", disclosure="secret")
    await game.call(label="Shown")
    for _ in range(20):
        await game.call(disclosure="secret")
    await game.gm.ok("disclose", check=shown["id"], disclosure="narrative")
    read, reading = [], Entries._read
    monkeypatch.setattr(Entries, "_read", lambda *row: read.append(row) or reading(*row))
    assert await labels(game.owner) == ["Shown", "Shown later"]
    assert len(read) == 2
    with closing(sqlite3.connect(bridge.data / "veilroll.db")) as db:
        assert db.execute("SELECT entries FROM indexed").fetchall() == [(0,)]
