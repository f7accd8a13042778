"""A random game whose public course comes from one seed and whose secrets come from another."""

import json
import re
from dataclasses import dataclass
from random import Random

from tests.support import wire as samples
from tests.support.kinds import HOUSE, KINDS, NUMBERS, sample_terms, turn_everything_on
from tests.support.wire import STRENGTH, Game
from veilroll.messages.requests import REQUESTS

ARMS = {"Sword": {"damage": "1d8", "bonus": 1}, "Bow": {"damage": "1d6", "style": "missile"}}
PC, NPC = [one | {"numbers": NUMBERS, "weapons": ARMS} for one in (samples.PC, samples.NPC)]
LEVELS = ["blind", "narrative", "total", "open"]
MARKED = [
    {"kind": "pf2e.perception", "dc": 20},
    {"kind": "dnd5e.skill", "skill": "stealth", "dc": 20},
    {"kind": "old_school.explore", "task": "listen"},
    {"kind": "search"},
    {"kind": "search_roll"},
    {"kind": "perception"},
    {"kind": "skill", "skill": "tracking"},
    {"kind": "class_ability", "ability": "traps", "allow_non_class": True},
]
SEARCHES = [terms for terms in MARKED[:-1] if terms.get("skill") != "stealth"]
ONE_OWN_DIE = ("strike", "attack", "contest", "endurance")


@dataclass
class Known:
    id: str
    kind: str
    ceiling: str
    """The highest level that it will reach. Whatever lies above that differs between the games."""
    roller: object


class Play:
    def __init__(self, game, steward, public_seed, secret_seed):
        self.game, self.gm, self.steward = game, game.gm, steward
        self.public, self.secret = Random(public_seed), Random(secret_seed)
        self.players = [game.owner, game.other]
        self.known, self.hidden, self.proposals = [], ["0123456789abcdef"], ["none"]
        self.kinds = list(KINDS)
        self.public.shuffle(self.kinds)
        self.succeeded, self.messages = set(), []

    @classmethod
    async def run(cls, bridge, wires, table, *seeds, rounds, last=False):
        game = await Game.start(wires, bridge.url, await bridge.token(table), bridge.dice)
        play = cls(game, await game.again("gm", foundry=True), *seeds)
        play.host, play.table = await wires.host(bridge), table
        play.last = last
        await turn_everything_on(game.gm)
        for character in (PC, NPC):
            await play.do("put_character", character=character)
        # `plain` and `rival` get no secrets, so that their checks can be opened.
        await play.do("put_character", character=PC | {"id": "plain", "owners": ["other"]})
        await play.do("put_character", character=NPC | {"id": "rival"})
        moves = [play.call] * 6 + [play.roll] * 2 + [play.disclose] * 2 + [play.group] * 2
        moves += [play.amend, play.pick, play.probe, play.talk, play.manage, play.reconnect]
        moves += [play.grievous, play.overreach, play.search, play.outnumbered]
        moves += [play.delve, play.whisper, play.fight, play.rummage]
        for _ in range(rounds):
            for move in play.public.sample(moves, len(moves)):
                await play.scheme()
                await move()
        await play.scheme(everything=True)
        await play.reconnect()
        await play.restore()
        return play

    def transcripts(self):
        """What each player received, and the chat cards, with ids numbered and times blanked."""
        cards = [frame for frame in self.steward.frames if frame["type"] == "card"]
        result = []
        for frames in (*(wire.frames for wire in self.players), cards, self.messages):
            numbers = {}
            text = "\n".join(json.dumps(frame) for frame in frames)
            text = re.sub(r'"at": \d+|"token": "\w+"|\d{4}-\d\d-\d\d \d\d:\d\d', "", text)
            text = re.sub(
                r'"[0-9a-f]{16}"', lambda m, n=numbers: str(n.setdefault(m[0], len(n))), text
            )
            result.append(text.splitlines())
        return result

    async def do(self, type_, wire=None, /, **fields):
        answer = await (wire or self.gm).ask(type_, **fields)
        assert answer.get("code") not in ("internal", "rate_limit"), answer
        if answer["type"] == "ok":
            self.succeeded |= {
                type_,
                fields.get("terms", {}).get("kind") if type_ == "call" else None,
            }
        return answer

    def fork(self):
        return Random(self.public.random())

    def throw(self, first, rest):
        sources = iter([first])
        self.game.dice.otherwise = lambda sides: next(sources, rest).randint(1, sides)

    def words(self):
        return f"words {self.secret.random()}"

    def alike(self, kind, told):
        """One of the ways to write the same words for every outcome."""
        outcomes = KINDS[kind].outcomes
        good, bad = [[o for o in outcomes if outcomes[o].tone == tone] for tone in ("good", "bad")]
        ways = [outcomes, ["any"], *([good + bad] * 3 if good and bad else [])]
        return dict.fromkeys(self.secret.choice(ways), told)

    async def call(self):
        public, secret = self.public, self.secret
        self.kinds.append(kind := self.kinds.pop(0))
        ceiling = public.choice(LEVELS)
        height = LEVELS.index(ceiling)
        own, shown, dice = self.fork(), self.fork(), self.fork()
        own, hidden = own if height >= 2 else secret, shown if height == 3 else secret
        terms = sample_terms(self.fork(), own, hidden, "rival" if height == 3 else "npc")[kind]
        who = (
            "plain"
            if height == 3
            else public.choice(["pc", "pc", "plain", "npc"][: 4 - height // 2])
        )
        if who == "npc" and "opponent" in terms:
            terms["opponent"] = "rival"
        first = dice if height >= 2 else secret
        rest = first if height == 3 or kind not in ONE_OWN_DIE else secret
        told = f"told {public.random()}"
        narration = {o: self.words() if height == 0 else told for o in KINDS[kind].outcomes}
        options = {
            "disclosure": public.choice(LEVELS[: height + 1]),
            "audience": public.choice(["table", "table", "owners"]),
            "ask": public.random() < 0.4,
            "note": self.words(),
            "narration": {} if height == 3 else self.alike(kind, told) if height else narration,
            "proposal_id": public.choice(self.proposals),
        }
        if height < 2 and not options["ask"] and len(narration) > 1 and secret.random() < 0.3:
            options["outcome"] = outcome = secret.choice(list(narration))
            options["narration"] = {o: self.words() for o in narration} | {
                outcome: narration[outcome]
            }
        await self.do("delete_fact", fact_id=f"rolled_row\n{who}")
        self.throw(*([rest] * 2 if options["ask"] else [first, rest]))
        answer = await self.do("call", characters=[who], terms=terms, **options)
        if answer["type"] == "ok":
            self.known.append(Known(answer["checks"][0], kind, ceiling, (first, rest)))

    async def group(self):
        """A player's check among secret NPCs, whose number, names and places differ."""
        public, secret = self.public, self.secret
        kind = public.choice([*sorted(KINDS.keys() - {"score_row"}), *["contest", "endurance"] * 6])
        for npc in ("imp", "bat", "masked"):
            looks = {"name": self.words(), "portrait": self.words()}
            await self.do("put_character", character=NPC | {"id": npc, **looks})
        characters = ["plain", *secret.sample(["imp", "bat"], secret.randint(0, 2))]
        secret.shuffle(characters)
        level, shown = public.choice(["narrative", "open"]), self.fork()
        source = shown if level == "open" else secret
        luck = source.uniform(0.06, 0.94)  # One face for all, so that their order cannot matter.
        self.game.dice.otherwise = lambda sides: 1 + int(luck * sides)
        answer = await self.do(
            "call",
            characters=characters,
            terms=sample_terms(self.fork(), source, source, "masked")[kind],
            label="{name} tries",
            narration=self.alike(kind, "{name} waits."),
            disclosure=level,
            npc_disclosure="secret",
            ask=public.random() < 0.5,
        )
        check = answer["checks"][characters.index("plain")]
        await self.do("roll", self.players[-1], check=check)
        self.messages.append(
            (await self.do("look", check=check, call=True, scope="recap"))["checks"]
        )
        await self.do("look", self.players[-1], check=check, call=True)

    async def outnumbered(self):
        """However many guards there are, and whatever they roll, the player gets one result."""
        secret = self.secret
        self.throw(secret, secret)
        guards = secret.sample(["npc", "rival"], secret.randint(1, 2))
        terms = {"kind": "contest", "attribute": "dex", "opponents": guards}
        words = {"narration": {"any": "All is quiet."}, "disclosure": "narrative"}
        assert (await self.do("call", characters=["pc"], terms=terms, **words))["type"] == "ok"

    async def grievous(self):
        """A grievous strike that is not confirmed looks like a critical one."""
        self.throw(*[self.fork()] * 2)
        answer = await self.do(
            "call",
            characters=["plain"],
            terms={"kind": "strike"},
            outcome=self.secret.choice(["grievous", "critical"]),
            narration={"grievous": self.words(), "success": "A blow."},
            disclosure="open",
        )
        await self.do("confirm", check=answer["checks"][0], confirmed=False)
        await self.do("void", check=answer["checks"][0])

    async def search(self):
        """With no words from the GM, a search or hiding reads the same however it goes."""
        self.throw(self.secret, self.secret)
        terms = self.public.choice(MARKED) | {"modifier": self.secret.randint(-20, 20)}
        assert (await self.do("call", characters=["pc"], terms=terms))["type"] == "ok"

    async def delve(self):
        """A room of unfound traps and monsters that never arrive, or an empty one."""
        secret, do, words = self.secret, self.do, self.words
        self.throw(secret, secret)
        room, terms = f"Crypt/{words()}", self.public.choice(MARKED)
        ask, options = self.public.random() < 0.5, {"search": {}}
        await do("enter", folder=room, **secret.choice([{}, {"characters": ["pc"]}]))
        if stocked := secret.random() < 0.6:
            await do("put_roll_table", name=room, text=f"{words()}\n2d6 {words()}")
            drawn = {"kind": "roll_table", "name": room}
            monster = (await do("put_prepared", name=words(), terms=drawn))["made_id"]
            dart = (await do("put_prepared", name=words(), terms=STRENGTH, ask=True))["made_id"]
            coming = {"success": {"fire": monster}}
            chance = {"kind": "judgement", "chance": "3-in-6"}
            await do("put_prepared", name=words(), terms=chance, folder=room, every=1, then=coming)
            await do("put_prepared", name=words(), terms=STRENGTH, folder=room, every=2)
            curse = {"name": "Dread", "value": -1, "turns": secret.randint(1, 3)}
            sprung = {"damage": "2d6", "modifier": curse, "fire": secret.choice([dart, monster])}
            terms = terms | {"modifier": -1000}
            options = {
                "search": {"finds": f"{words()} [d6]"},
                "then": {"success": {"whisper": words()}, "failure": sprung},
            }
        (check,) = (await do("call", characters=["pc"], terms=terms, ask=ask, **options))["checks"]
        if ask:
            await do("roll", self.players[-2], check=check)
        await do("pass_turns", turns=secret.choice([1, 2, 48]) if stocked else 1)
        if secret.random() < 0.3:
            await do("take_back_turns")
        await do("delete_roll_table", name=room)

    async def rummage(self):
        """A player's own search, in a room whose door goes unfound or in an empty one."""
        public, secret, do, words = self.public, self.secret, self.do, self.words
        self.throw(secret, secret)
        owner, room, serving = self.players[-2], f"Vault/{words()}", public.random() < 0.7
        terms = {name: v for name, v in public.choice(SEARCHES).items() if name != "dc"}
        await do("enter", folder=room, self_serve=serving)
        if secret.random() < 0.7:
            hard = {"modifier": -1000, **({"dc": 30} if terms["kind"] == "pf2e.perception" else {})}
            shown = {"label": words(), "disclosure": "open", "audience": "owners"}
            search = {"finds": words(), "nothing": words()}
            then = {"failure": {"damage": "1d6"}, "any": {"whisper": words()}}
            plan = {"terms": terms | hard, "search": search, "then": then, **shown}
            await do("put_prepared", name=words(), folder=room, **plan)
        if public.random() < 0.3:
            await do("configure", settings={"players_edit": True})
            await do("edit_character", owner, character="pc", sheet={"level": public.randint(1, 9)})
            await do("configure", settings={"players_edit": None})
            if secret.random() < 0.5:
                await self.hide_for("pc", STRENGTH)
        made = (await do("propose", owner, character="pc", terms=terms))["made_id"]
        (check,) = (await do("allow", proposal_id=made)).get("checks", [made])
        await do("follow", check=check)
        again = await do("propose", owner, character="pc", terms=terms)
        await do("dismiss", proposal_id=again.get("made_id", "none"))
        await do("propose", owner, character="pc", terms={"kind": "roll_table", "name": "Any"})

    async def fight(self):
        """Against whatever lurks unseen, with a weapon, and again."""
        secret, do = self.secret, self.do
        self.throw(secret, secret)
        lurker = {"name": self.words(), "hit_points": secret.randint(1, 9)}
        await do("put_character", character=NPC | {"id": "lurker", **lurker})
        kind, words = (
            self.public.choice(["attack", "strike"]),
            {"any": "{name} swings at {target}."},
        )
        await do("configure", settings={"wording": {kind: words}})
        terms = {"kind": kind, "weapon": secret.choice([*ARMS]), "targets": {"pc": "lurker"}}
        (check,) = (await do("call", characters=["pc"], terms=terms))["checks"]
        await do("apply", check=check)
        await do("repeat", check=check)
        await do("configure", settings={"wording": None})

    async def whisper(self):
        """Whoever else gets it, and however long a modifier that they know of is to last."""
        secret = self.secret
        self.throw(secret, secret)
        await self.do("invite", user="spy", name="Spy")
        await self.do(
            "post", text="Psst", to=["owner", *secret.sample(["spy"], secret.randint(0, 1))]
        )
        ache = {"name": "Ache", "value": 0, "secret": False, "turns": secret.randint(9000, 9999)}
        await self.hide_for("pc", STRENGTH, then={"any": {"whisper": "A chill.", "modifier": ache}})
        await self.do("pass_turns", turns=secret.randint(1, 3))
        await self.do("delete_modifier", character="pc", name="Ache")

    async def overreach(self):
        """A player's refusals are the same whether or not what they name is there."""
        secret, other = self.secret, self.players[-1]
        self.throw(secret, secret)
        await self.do("delete_fact", fact_id="rolled_row\nnpc")
        row = await self.do("call", characters=["npc"], terms={"kind": "score_row"})
        private = await self.do(
            "call", characters=["pc"], terms=STRENGTH, audience="owners", ask=True
        )
        for check in (*row.get("checks", []), *private["checks"]):
            for type_, more in {"look": {}, "roll": {}, "pick": {"start": 0}}.items():
                await self.do(type_, other, check=secret.choice([check, "0" * 16]), **more)
        await self.do("cancel", check=private["checks"][0])
        proposal = (await self.do("propose", self.players[-2], character="pc", text="x"))["made_id"]
        await self.do("dismiss", other, proposal_id=secret.choice([proposal, "none"]))
        await self.do("dismiss", proposal_id=proposal)
        await self.do("propose", other, character=secret.choice(["pc", "npc", "none"]), text="x")

    def some_check(self):
        return self.public.choice(self.known[-8:] or [Known("none", "", "blind", (None, None))])

    async def roll(self):
        for check in [self.some_check() for _ in range(3)]:
            self.throw(*check.roller)
            await self.do("roll", self.public.choice([self.gm, *self.players[-2:]]), check=check.id)

    async def disclose(self):
        check = self.some_check()
        narration = self.words() if check.ceiling == "blind" else self.public.choice(["", "later"])
        await self.do("disclose", check=check.id, disclosure=check.ceiling, narration=narration)

    async def amend(self):
        check = self.some_check()
        await self.do(self.public.choice(["void", "cancel"]), check=check.id)
        waiting = await self.do("call", characters=["pc"], terms=STRENGTH, ask=True)
        await self.do("cancel", check=waiting["checks"][0])

    async def pick(self):
        await self.do("delete_fact", fact_id="rolled_row\nplain")
        self.throw(*[self.fork()] * 2)
        row = await self.do("call", characters=["plain"], terms={"kind": "score_row"})
        for check in row.get("checks", []):
            await self.do("pick", self.players[-1], check=check, start=self.public.randrange(12))
            await self.do("void", check=check)

    async def probe(self):
        """Players try every request, and ask after checks that they should know nothing of."""
        for wire in self.players[-2:]:
            for check in (self.some_check().id, self.secret.choice(self.hidden)):
                await self.do("look", wire, check=check)
                await self.do("pick", wire, check=check, start=40)
                await self.do("history", wire, before=check, limit=3)
                await self.do("export", wire, after=check, format="csv")
            await self.do("roll", wire, check=self.secret.choice(self.hidden))
            await self.do("propose", wire, character=self.secret.choice(["npc", "extra"]), text="x")
            await self.do("odds", wire, characters=["pc"], terms=STRENGTH)
            await self.do("history", wire, search="words")
            await self.do(self.public.choice(sorted(REQUESTS.keys() - {"sign_out"})), wire)

    async def talk(self):
        owner = self.players[-2]
        self.throw(*[self.fork()] * 2)
        said = {"text": "I try [d20]", "audience": self.public.choice(["table", "gm"])}
        post = (await self.do("post", owner, speaker="pc", **said))["made_id"]
        await self.do("read_post", post_id=post)
        if self.secret.random() < 0.5:
            await self.hide_for("pc", STRENGTH, post_id=post)
        for _ in range(2):
            proposed = await self.do("propose", owner, character="pc", text="I try")
            self.proposals.append(proposed.get("made_id", "none"))
        await self.do("decline", proposal_id=self.proposals[-1], reply="No.")
        await self.do("dismiss", owner, proposal_id=self.proposals[-1])
        if self.secret.random() < 0.5:
            await self.do("dismiss", proposal_id=self.proposals[-2])
        else:
            await self.hide(STRENGTH, proposal_id=self.proposals[-2])

    async def manage(self):
        blessing = {"name": "Blessing", "value": self.public.randint(1, 3)}
        await self.do("put_modifier", character="pc", modifier=blessing)
        await self.do("put_character", character=PC | {"level": self.public.randint(1, 9)})
        await self.do("configure", settings={"initiative_die": self.public.choice([6, 10])})
        await self.do("untell_fact", character="pc", subject="hat")
        await self.do("put_fact", fact={"fact": "attuned", "character": "pc", "item": "hat"})
        await self.do("tell_fact", fact_id="attuned\nhat")

    async def reconnect(self):
        for wire in self.players[-2:]:
            await self.do("history", wire, posts=True, limit=200)
            await self.do("export", wire, format="markdown")
            if "token" in wire.welcome:
                await self.do("sign_out", wire)
            await wire.socket.close()
        self.players += [await self.game.again(user, exchange=True) for user in ("owner", "other")]
        await self.do("card_posted", self.steward, card_id="none")
        await self.do("actor_changed", self.steward, change_id="none")

    async def restore(self):
        made = (await self.do("back_up", self.host))["made"]
        await self.hide(STRENGTH)
        await self.do("restore", self.host, file=made)
        for wire in self.players[-2:]:
            await wire.drained()
        for user in ("owner", "other"):
            self.players.append(wire := await self.game.again(user))
            await self.do("history", wire, posts=True, limit=200)

    async def hide(self, terms, **options):
        self.throw(self.secret, self.secret)
        return await self.hide_for(self.secret.choice(["pc", "rival"]), terms, **options)

    async def hide_for(self, who, terms, **options):
        answer = await self.do(
            "call", characters=[who], terms=terms, disclosure="secret", **options
        )
        self.hidden += answer.get("checks", [])
        return self.hidden[-1]

    async def scheme(self, everything=False):
        """Things that the GM does in only one of the games."""
        secret, do, words = self.secret, self.do, self.words
        self.throw(secret, secret)
        terms = secret.choice(list(sample_terms(secret, secret, secret).values()))

        async def checks():
            await self.hide(terms, label=words())
            await do("void", check=secret.choice(self.hidden))

        async def wound():
            strike = {"kind": "strike", "opponent": "npc", "damage": "1d4", "strike_chance": 200}
            check = await self.hide(strike, dice=[1, 2])
            await do("confirm", check=check, confirmed=True)
            await do("apply", check=check)
            await do("disclose", check=check, disclosure="secret", narration=words())

        async def second_thoughts():
            for check in self.known[-8:]:
                if check.ceiling == "blind":
                    await do("disclose", check=check.id, disclosure="blind", narration=words())
                if check.ceiling != "open":
                    await do("confirm", check=check.id, confirmed=secret.random() < 0.5)

        async def curse():
            modifier = {"name": "Curse", "value": secret.randint(-9, 9), "secret": True}
            await do("put_modifier", character="pc", modifier=modifier)
            if everything or secret.random() < 0.3:
                await do("delete_modifier", character="pc", name="Curse")

        async def monsters():
            await do("put_character", character=NPC | {"level": secret.randint(1, 9)})
            await do("edit_character", character="npc", sheet={"defence": secret.randint(1, 30)})
            await do("sync_actor", character={"id": "extra", "name": words()})
            await do("derive", sheet={"scores": {"str": 3}})
            await do("delete_character", character="extra")

        async def actors():
            await do("sync_actor", self.steward, character=NPC | {"id": "Actor.a", "name": words()})
            strike = {
                "kind": "strike",
                "opponent": "Actor.a",
                "damage": "1d4",
                "strike_chance": 200,
            }
            token = {"id": "Token.a", "name": words()}
            unread = {"level": words()}
            await do("sync_actor", self.steward, character=token, base="Actor.a", unread=unread)
            await do("edit_character", character="Actor.a", sheet={"level": secret.randint(1, 9)})
            order = {"terms": {"kind": "initiative"}, "disclosure": "secret"}
            await do("call", characters=["Token.a"], **order)
            await do("apply", check=(check := await self.hide(strike, dice=[2, 2])))
            await do("look", self.steward, check=check)
            assert any(frame["type"] == "initiative" for frame in self.steward.frames)
            *_, owed = [frame for frame in self.steward.frames if frame["type"] == "actor_change"]
            await do("actor_changed", self.steward, change_id=owed["change_id"], failure=words())
            await do("dismiss_notice", notice_id=check)

        async def plans():
            prepared = (await do("put_prepared", name=words(), terms=STRENGTH))["made_id"]
            await do("fire", prepared_id=prepared, characters=["npc"])
            await do("delete_prepared", prepared_id=prepared)
            await do("odds", characters=["pc"], terms=STRENGTH)
            await do("preview", characters=["pc"], terms=STRENGTH)

        async def memories():
            await do(
                "put_fact", fact={"fact": "item", "item": "ring", "days": secret.randint(1, 5)}
            )
            await do("begin_attunement", character="pc", item="ring")
            await do("put_fact", fact={"fact": "attuned", "character": "npc", "item": "hat"})
            await do("pass_days", days=secret.randint(0, 3))
            await do("world_time", seconds=secret.randint(0, 10**6))

        async def asides():
            await do("post", text=f"{words()} [d6]", audience="gm")
            await do("invite", user="spy", name=words())
            await do("rename_member", user="spy", name=words())
            await do("revoke", user="spy")
            await do("pair")
            await do("configure", settings={"wording": {"remember": {}}})

        async def packs():
            text = HOUSE.replace('"house"', '"cult"').replace("does not blink", words())
            text = text.replace("[kinds.steady]", "[kinds.steady]\nplayers = false")
            await do("preview_pack", text=text)
            await do("put_pack", text=text)
            await do("get_pack", pack="cult")
            await self.hide({"kind": "cult.steady"})
            await do("call", characters=[], terms={"kind": "old_school.reaction"})
            if everything or secret.random() < 0.5:
                await do("delete_pack", pack="cult")

        async def stocking():
            plan = {
                "prepared_ids": [
                    (await do("put_prepared", name=words(), terms=STRENGTH, folder="Box"))[
                        "made_id"
                    ]
                ]
            }
            await do("mark_prepared", used=True, **plan)
            await do("arrange_prepared", **plan)
            text = (await do("export_adventure", folder="Box"))["text"]
            for type_ in ("preview_adventure", "import_adventure"):
                await do(type_, text=f'{text}\n[[npcs]]\nname = "{words()}"')
            await do("preview_roll_table", name="Any", text=words())
            await do("read_stat_block", text="Rat: HD 1")
            await do(
                "delete_timer", timer_id=(await do("put_timer", name=words(), turns=1))["made_id"]
            )
            await do("pass_turns", turns=1)
            await do("take_back_turns")

        async def hosting():
            await do("rename_table", self.host, table=self.table, name=(name := words()))
            await do("rename_table", self.host, table=name, name=self.table)
            await do("list_tables", self.host)
            # While a table is purged a request may be done twice, and so take other dice.
            if everything and self.last:
                await do("open_table", self.host, table=name)
                await do("delete_table", self.host, table=name)
                for type_ in ("install_module", "open_demo", "quit"):
                    await do(type_, self.host)

        async def refusals():
            call = {"characters": ["pc"], "terms": STRENGTH, "proposal_id": self.proposals[-1]}
            for wrong in ({"dice": [3, 4]}, {"characters": ["pc", "none"]}, {"outcome": "win"}):
                assert (await do("call", **call | wrong))["type"] == "error"
            for check in self.known[-3:]:
                await do("disclose", check=check.id, disclosure="secret", narration=words())
            await do("edit_character", character="pc", name=words(), sheet={"level": "high"})

        schemes = [
            checks,
            wound,
            second_thoughts,
            curse,
            monsters,
            plans,
            memories,
            asides,
            refusals,
            actors,
            packs,
            hosting,
            stocking,
        ]
        for scheme in schemes if everything else secret.sample(schemes, secret.randint(0, 2)):
            await scheme()
