"""Initiative and the tracker, in the Foundry stand-in."""

from playwright.async_api import expect

from tests.browser.seats import Session, say, until
from tests.browser.stand_in.server import World
from tests.browser.support import choose, press
from tests.browser.worlds import crusade


async def fight(session, **groups):
    for group in set(groups.values()):
        session.world.write("CombatantGroup", group, {"initiative": None})
    for token in ("fighter", "knight", "chief"):
        session.world.write("Combatant", token, {"initiative": None, "group": groups.get(token)})
    await session.gm.wait_for_function("[...(game.combat?.combatants ?? [])].length === 3")


def order_is(world, *totals, kind="Combatant"):
    return until(lambda: tuple(each["initiative"] for each in world[kind].values()) == totals)


async def test_initiative_reaches_the_tracker_and_keeps_a_players_own(session, bridge):
    gm, world = session.gm, session.world
    await press(gm, "Combat initiative")
    await expect(gm.get_by_role("alert")).to_contain_text("No combat")
    await fight(session)
    bridge.dice.script(3, 9, 5, 6, 1, 2, 7)
    await press(gm, "Combat initiative")
    await order_is(world, 3, 9, 5)
    assert world["ChatMessage"] == {}
    await session.one.locator("#token-knight").click()  # Not theirs, so it goes to their own.
    await say(session.one, "[init+2]")
    await order_is(world, 8, 9, 5)
    await gm.wait_for_function("game.combat.combatants.get('fighter').initiative === 8")
    await gm.evaluate("game.modules.get('veilroll').api.rollInitiative()")
    await order_is(world, 8, 1, 2)

    await gm.locator("#token-knight").click()
    await choose(gm, "initiative")
    await press(gm, "Roll now")
    await order_is(world, 8, 7, 2)


async def test_a_side_rolls_one_plain_die(session, bridge):
    await fight(session, fighter="party", knight="party")
    session.world.write("CombatantGroup", "foes", {"initiative": None})
    session.world.write("Combatant", "chief", {"group": "foes"})
    quick = {"id": "Actor.knight", "name": "Knight", "initiative": 2}
    await session.request("put_character", character=quick)
    bridge.dice.script(4, 6)
    await press(session.gm, "Combat initiative")
    await order_is(session.world, 4, 6, kind="CombatantGroup")


async def test_beginning_a_combat_keeps_what_was_rolled_for_it(browsers, bridge, link):
    async with World(14, **crusade() | {"system": "swords-wizardry"}).served() as world:
        session = await Session.start(browsers, world, link)
        await fight(session)
        bridge.dice.script(3)
        await say(session.one, "[init]")
        await session.gm.wait_for_function("game.combat.combatants.get('fighter').initiative")
        for round_, totals in ((1, (3, 100, 100)), (2, (100, 100, 100))):
            await session.gm.evaluate(f"game.combat.round = {round_}; game.combat.roundStart()")
            await order_is(world, *totals)
