from tests.browser.firefox import firefox
from tests.support.process import BridgeProcess

ENTER = "\ue007"


async def test_demo_plays_in_firefox(tmp_path):
    with BridgeProcess(tmp_path / "data", "--demo") as bridge:
        async with firefox(tmp_path / "profile") as browser:
            gm, player = [await browser.open(link) for link in bridge.links[1:]]
            await gm.press("Listen at the door")
            await player.find(".vr-card", "The Rogue takes a careful look.")
            await gm.press("The barred door")
            await player.press("Roll Force the door for The Fighter")
            await gm.press("Roll the rest")
            await gm.press("Reveal all")
            await gm.press("Show everything")
            await player.find(".vr-card", "vs 16")
            await gm.press("Next turn")
            await gm.find(".vr-timer", "Torch: 5")

            await gm.press("The Rogue", ".vr-chip")
            await gm.press("", "[data-name=picker]")
            await gm.type(f"poison save{ENTER}")
            await gm.press("Roll now")
            await player.reload()
            await player.find(".vr-card", "Saving throw")
            await player.press("", "textarea")
            await player.type("Ouch [d1+1]")
            await player.press("Post")
            await gm.find(".vr-card", "= 2")
    assert browser.errors == []
