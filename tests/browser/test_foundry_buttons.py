"""A game system's own sheet buttons, in the Foundry stand-in."""

import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.browser.seats import Session, first_link, until
from tests.browser.stand_in.server import World
from tests.browser.support import button, double_click, field, press, tab
from tests.browser.worlds import crusade, scores

DATA = {
    "castles-and-crusades": {},
    "swords-wizardry": {"abilities": scores(16), "save": {"value": 14}, "level": {"value": 2}},
    "dnd5e": {
        "abilities": {"wis": {"value": 14, "save": {"value": 4}}},
        "skills": {"ste": {"total": 3, "ability": "dex"}},
    },
}


@asynccontextmanager
async def playing(browsers, bridge, generation, system, **more):
    data = crusade() | {"system": system}
    for name in ("fighter", "knight"):
        data["actors"][name]["system"] = DATA[system] or data["actors"][name]["system"]
    async with World(generation, **data, **more).served() as world:
        session = await Session.start(browsers, world, await first_link(bridge))
        await session.one.locator("#token-fighter").click()
        yield session


async def turn_on(session):
    await tab(session.gm, "Table")
    await field(session.gm, "Sheets' own buttons roll behind the veil").check()
    await session.one.wait_for_function("game.settings.get('veilroll', 'sheetButtons')")
    await tab(session.gm, "Call")


def own_rolls(world):
    return sum("system's own" in message["content"] for message in world["ChatMessage"].values())


@pytest.mark.parametrize(
    ("system", "generation", "control", "check"),
    [
        ("castles-and-crusades", 14, "STR", "Strength"),
        ("castles-and-crusades", 13, "DEX save", "dexterity"),
        ("swords-wizardry", 14, "Save", "Characteristic save"),
        ("dnd5e", 14, "Stealth", "Stealth"),
        ("dnd5e", 13, "WIS save", "Wisdom"),
    ],
)
async def test_press_is_a_players_try_and_fills_a_gms_form(
    browsers, bridge, generation, system, control, check
):
    async with playing(browsers, bridge, generation, system) as session:
        gm, one, world = session.gm, session.one, session.world
        await press(one.locator("#rolls"), control)
        await until(lambda: own_rolls(world) == 1)

        await turn_on(session)
        await double_click(one, button(one.locator("#rolls"), control))
        await expect(one.locator("#notifications li")).to_have_count(1)
        await expect(one.locator("#notifications")).to_contain_text("Sent to the GM")
        await expect(gm.locator(".vr-try")).to_contain_text(check, ignore_case=True)
        await button(one.locator("#rolls"), control).click(modifiers=["Shift"])
        await until(lambda: own_rolls(world) == 2)

        await press(gm, "Close window")
        await gm.locator("#token-knight").click()
        await press(gm.locator("#rolls"), control)
        await expect(gm.locator(".vr-chip[aria-pressed=true]")).to_have_text(["Knight"])
        await expect(field(gm, "Check")).to_have_value(re.compile(check, re.IGNORECASE))
        assert own_rolls(world) == 2


@pytest.mark.parametrize(
    ("system", "unknown", "known"),
    [("castles-and-crusades", "Sanity", "STR"), ("dnd5e", "Lute", "Stealth")],
)
async def test_system_rolls_for_itself_with_a_word_of_why(browsers, bridge, system, unknown, known):
    async with playing(browsers, bridge, 14, system) as session:
        one, told = session.one, session.one.locator("#notifications li")
        await turn_on(session)
        await press(one.locator("#rolls"), unknown)
        await expect(told.last).to_contain_text("does not know that one")
        await session.gm.close()
        await one.keyboard.press("Shift+V")
        await expect(one.locator(".vr-banner")).to_contain_text("No GM is connected")
        await press(one.locator("#rolls"), known)
        await expect(told.last).to_contain_text("The bridge is not connected")
        await until(lambda: own_rolls(session.world) == 2)


async def test_wrapped_method_goes_through_lib_wrapper_and_leaves_macros_alone(browsers, bridge):
    async with playing(browsers, bridge, 14, "swords-wizardry", libWrapper=True) as session:
        one = session.one
        await turn_on(session)
        await press(one.locator("#rolls"), "Save")
        await expect(session.gm.locator(".vr-try")).to_have_count(1)
        await one.evaluate("game.actors.get('fighter').rollSave()")
        await until(lambda: own_rolls(session.world) == 1)
        assert await one.evaluate("libWrapper.registered") == ["roundStart MIXED", "rollSave MIXED"]
