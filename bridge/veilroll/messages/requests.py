"""What clients send."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from veilroll import limits, numerals
from veilroll.messages import frames
from veilroll.messages.host import Demo, Overview
from veilroll.messages.views import Role, Status
from veilroll.rules.consequences import Search, Then
from veilroll.rules.fields import (
    Attribute,
    Audience,
    Bonus,
    Disclosure,
    FactValues,
    Name,
    Percentage,
    Shape,
    TermValues,
    Text,
    read_as,
)
from veilroll.rules.mechanics import checked_damage
from veilroll.rules.sheet import LastingModifier, Sheet, Turns, Weapon
from veilroll.text import PLAIN_SIGNS

Label = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
Prose = Annotated[str, Meta(min_length=1, max_length=limits.TEXT_LENGTH)]
Names = Annotated[list[Name], Meta(max_length=limits.CHARACTERS_A_CALL)]
"""Empty for one check for no one."""
Owners = Annotated[list[Name], Meta(max_length=limits.OWNERS)]
Faces = Annotated[list[int], Meta(max_length=10 * limits.DICE_A_POST)]
PreparedIds = Annotated[list[str], Meta(max_length=limits.PREPARED_CHECKS)]
Narration = Annotated[dict[Name, Text], Meta(max_length=20)]


class Hello(Shape, frozen=True, kw_only=True, tag_field="type", tag="hello", rename={"as_": "as"}):
    protocol: int
    token: str | None = None
    code: str | None = None
    """A pairing code, in place of a token."""
    exchange: bool = False
    """With a token: go on under a new one, this client's alone. The first keeps working."""
    as_: Name | None = None
    """With a GM's token: be this player."""
    name: Name | None = None
    """The name of the player in `as`. For a GM, what this connection's posts are signed with."""
    foundry: bool = False
    """Offer to be the steward."""
    host: bool = False
    """The code or token is the host's."""


class Request[Answer: frames.Ok](Shape, frozen=True, kw_only=True, tag_field="type"):
    id: Name


class Invite(Request[frames.Invited], frozen=True, kw_only=True, tag="invite"):
    user: Name
    name: Name
    role: Role = "player"


class Revoke(Request[frames.Ok], frozen=True, kw_only=True, tag="revoke"):
    """End every token of a user. A GM who names themselves keeps the one in use."""

    user: Name
    role: Role | None = None
    """Left out, both."""


class RenameMember(Request[frames.Ok], frozen=True, kw_only=True, tag="rename_member"):
    user: Name
    name: Name
    role: Role = "player"


class SignOut(Request[frames.Ok], frozen=True, kw_only=True, tag="sign_out"):
    """End the token in use, and every connection that uses it."""


class Pair(Request[frames.Pairing], frozen=True, kw_only=True, tag="pair"):
    pass


class GivenSheet(Sheet, frozen=True, kw_only=True, forbid_unknown_fields=True):
    abilities: Annotated[dict[Name, Attribute], Meta(max_length=200)] = {}
    skills: Annotated[dict[Name, Percentage], Meta(max_length=500)] = {}
    spells: Annotated[dict[Name, Percentage], Meta(max_length=500)] = {}
    numbers: Annotated[dict[Name, Bonus], Meta(max_length=500)] = {}
    weapons: Annotated[dict[Name, Weapon], Meta(max_length=limits.WEAPONS)] = {}

    def sheet(self, field: str = "") -> Sheet:
        """Raises `Refusal` within `field` if a weapon's damage cannot be rolled."""
        for name, weapon in self.weapons.items():
            if weapon.damage:
                checked_damage(weapon.damage, f"{field}.weapons.{name}.damage".removeprefix("."))
        return Sheet(**{name: getattr(self, name) for name in Sheet.__struct_fields__})


class CharacterSheet(GivenSheet, frozen=True, kw_only=True):
    id: Name
    name: Name
    owners: Owners | None = None
    """Left out, a known character keeps its owners."""
    portrait: Annotated[str, Meta(max_length=limits.PORTRAIT_LENGTH)] | None = None
    """An image's address in Foundry. Whoever gets a check gets this. Left out, it is kept."""


class PutCharacter(Request[frames.Ok], frozen=True, kw_only=True, tag="put_character"):
    character: CharacterSheet


class EditCharacter(Request[frames.Ok], frozen=True, kw_only=True, tag="edit_character"):
    """Change only what is named."""

    character: Name
    name: Name | None = None
    owners: Annotated[dict[Name, bool], Meta(max_length=limits.OWNERS)] = {}
    """By user: whether they own it."""
    sheet: dict[str, Any] = {}
    """Fields of the sheet. A map changes entry by entry, and `null` blanks a field or entry."""


class SyncActor(Request[frames.Ok], frozen=True, kw_only=True, tag="sync_actor"):
    """Set the numbers that come from Foundry, beneath those that `put_character` sets."""

    character: CharacterSheet
    unread: Annotated[dict[Label, Label], Meta(max_length=limits.UNREAD_VALUES)] = {}
    """By a sheet's path, why a value of the actor was left out. The GM's cards say so."""
    base: Name | None = None
    """The actor that an unlinked token was made from. What is entered for that holds here too."""
    offstage: bool = False
    """Another character is the same person, in play. This one is then no part of the party."""


class DeleteCharacter(Request[frames.Ok], frozen=True, kw_only=True, tag="delete_character"):
    character: Name


class Derive(Request[frames.Derivation], frozen=True, kw_only=True, tag="derive"):
    sheet: GivenSheet
    character: Name | None = None
    """Whose synced numbers lie beneath `sheet`."""


class PutModifier(Request[frames.Ok], frozen=True, kw_only=True, tag="put_modifier"):
    character: Name
    modifier: LastingModifier
    replace: bool = True
    """If false, a name that the character has already is refused."""
    percent: bool = False
    """Refuse it if it would reach a roll that is no d100. A `value` such as "+10%" sets this."""

    @classmethod
    def spread(cls, typed: dict[str, object]) -> dict[str, object]:
        modifier = typed.get("modifier")
        if not (isinstance(modifier, dict) and isinstance(value := modifier.get("value"), str)):
            return typed
        number, sign, rest = value.translate(PLAIN_SIGNS).rpartition("%")
        if not sign or rest.strip():
            return typed
        return typed | {"modifier": modifier | {"value": number}, "percent": True}


class DeleteModifier(Request[frames.Ok], frozen=True, kw_only=True, tag="delete_modifier"):
    character: Name
    name: Name


class Plan[Answer: frames.Ok](Request[Answer], frozen=True, kw_only=True):
    terms: TermValues
    label: Label = ""
    note: Text = ""
    narration: Narration = {}
    disclosure: Disclosure | None = None
    audience: Audience = "table"
    ask: bool = False
    outcome: Name | None = None
    """Decide it without dice."""
    search: Search | None = None
    """It takes the place of `narration`."""
    then: Then = {}


class Calling[Answer: frames.Ok](Plan[Answer], frozen=True, kw_only=True):
    characters: Names
    npc_disclosure: Disclosure | None = None
    """For characters that no player owns, in place of `disclosure`."""
    dice: Faces | None = None
    post_id: str | None = None
    """The post whose dice it is to take."""
    proposal_id: str | None = None
    prepared_id: str | None = None
    """The prepared check that it came from, which is then marked as used."""
    in_sight: Names = []
    """Opponents whom no player owns, but whom the players can see. Default words may name them."""


class Call(Calling[frames.Called], frozen=True, kw_only=True, tag="call"):
    pass


class Preview(Calling[frames.Previewed], frozen=True, kw_only=True, tag="preview"):
    pass


class Odds(Request[frames.Chances], frozen=True, kw_only=True, tag="odds"):
    characters: Names
    terms: TermValues


class PutPrepared(Plan[frames.Made], frozen=True, kw_only=True, tag="put_prepared"):
    name: Name
    prepared_id: str | None = None
    """The prepared check to replace."""
    folder: Label | None = None
    """Left out, a prepared check that is replaced stays where it is."""
    every: Turns | None = None


class MarkPrepared(Request[frames.Ok], frozen=True, kw_only=True, tag="mark_prepared"):
    prepared_ids: PreparedIds
    used: bool


class ArrangePrepared(Request[frames.Ok], frozen=True, kw_only=True, tag="arrange_prepared"):
    prepared_ids: PreparedIds
    """In their new order."""


class DeletePrepared(Request[frames.Ok], frozen=True, kw_only=True, tag="delete_prepared"):
    prepared_id: str


class Fire(Request[frames.Called], frozen=True, kw_only=True, tag="fire"):
    prepared_id: str
    characters: Names
    after: Annotated[list[str], Meta(max_length=limits.CHARACTERS_A_CALL)] = []
    """Checks that offer it, one for each character. Voiding one voids what it fired."""


class OfRollTable[Answer: frames.Ok](Request[Answer], frozen=True, kw_only=True):
    name: Name
    text: Annotated[str, Meta(max_length=limits.ROLL_TABLE_LENGTH)]


class PutRollTable(
    OfRollTable[frames.RollTableOdds], frozen=True, kw_only=True, tag="put_roll_table"
):
    """It replaces the one of that name."""


class PreviewRollTable(
    OfRollTable[frames.RollTableOdds], frozen=True, kw_only=True, tag="preview_roll_table"
):
    """Refused just as `put_roll_table` would be. It changes nothing."""


class DeleteRollTable(Request[frames.Ok], frozen=True, kw_only=True, tag="delete_roll_table"):
    name: Name


class Enter(Request[frames.Ok], frozen=True, kw_only=True, tag="enter"):
    folder: Label
    characters: Names | None = None
    """Left out, the whole party."""
    self_serve: bool | None = None
    """Whether players' searches are rolled at once. Left out, it stays as it is."""


class PassTurns(Request[frames.Ok], frozen=True, kw_only=True, tag="pass_turns"):
    turns: Annotated[int, Meta(ge=-limits.TURNS, le=limits.TURNS), read_as(numerals.turns)]


class TakeBackTurns(Request[frames.Adjusted], frozen=True, kw_only=True, tag="take_back_turns"):
    """Undo the last move of the clock that played any turns, and all that they did."""

    played: int | None = None
    """The last turn that has been played. If it is no longer, the request is refused."""


class PutTimer(Request[frames.Made], frozen=True, kw_only=True, tag="put_timer"):
    name: Name
    turns: Turns
    timer_id: str | None = None
    """The timer to start again."""


class DeleteTimer(Request[frames.Ok], frozen=True, kw_only=True, tag="delete_timer"):
    timer_id: str


class ExportAdventure(Request[frames.Exported], frozen=True, kw_only=True, tag="export_adventure"):
    folder: Label = ""


class ImportAdventure(Request[frames.Imported], frozen=True, kw_only=True, tag="import_adventure"):
    text: str


class PreviewAdventure(
    Request[frames.Imported], frozen=True, kw_only=True, tag="preview_adventure"
):
    """Answered just as `import_adventure` would be. It changes nothing."""

    text: str


class ReadStatBlock(Request[frames.Monster], frozen=True, kw_only=True, tag="read_stat_block"):
    text: Prose
    ascending: bool | None = None
    """Which way a lone armour class runs."""


class OnCheck[Answer: frames.Ok](Request[Answer], frozen=True, kw_only=True):
    check: str


class Roll(OnCheck[frames.Ok], frozen=True, kw_only=True, tag="roll"):
    dice: Faces | None = None
    """A GM's only, as is `outcome`."""
    outcome: Name | None = None


class Repeat(OnCheck[frames.Called], frozen=True, kw_only=True, tag="repeat"):
    """Make that check's call again, as it was first made, without those who are down."""

    in_sight: Names = []


class Cancel(OnCheck[frames.Ok], frozen=True, kw_only=True, tag="cancel"):
    pass


class Disclose(OnCheck[frames.Ok], frozen=True, kw_only=True, tag="disclose"):
    disclosure: Disclosure
    narration: Text = ""
    audience: Audience | None = None


class Confirm(OnCheck[frames.Ok], frozen=True, kw_only=True, tag="confirm"):
    confirmed: bool
    narration: Text = ""


class Follow(OnCheck[frames.Ok], frozen=True, kw_only=True, tag="follow"):
    """Carry out what a player's search has `held`."""


class Void(OnCheck[frames.Adjusted], frozen=True, kw_only=True, tag="void"):
    pass


class Apply(OnCheck[frames.Adjusted], frozen=True, kw_only=True, tag="apply"):
    undo: bool = False


class Pick(OnCheck[frames.Ok], frozen=True, kw_only=True, tag="pick"):
    start: Annotated[int, Meta(ge=0)]


class Look(OnCheck[frames.Page], frozen=True, kw_only=True, tag="look"):
    call: bool = False
    """A GM's only: every check of that one's call, in the order called."""
    scope: Literal["recap", "record"] = "record"
    """A GM's `recap` has only what every player may see."""


class SendPost(Request[frames.Made], frozen=True, kw_only=True, tag="post"):
    text: Prose
    audience: Literal["table", "gm"] = "table"
    speaker: Name | None = None
    """A character. The post names a player's own. The steward finds `[init]`'s combatant by it."""
    to: Annotated[list[Name], Meta(min_length=1, max_length=limits.OWNERS)] | None = None
    """A GM's only: the players who are to get it, in place of `audience`."""


class ReadPost(Request[frames.PostReading], frozen=True, kw_only=True, tag="read_post"):
    post_id: str


class History(Request[frames.Page], frozen=True, kw_only=True, tag="history"):
    before: str | None = None
    limit: Annotated[int, Meta(ge=1, le=limits.PAGE)] = 50
    posts: bool = False
    search: Label = ""
    """A GM's only, as are the filters after it."""
    character: Name | None = None
    kind: Name | None = None
    outcome: Name | None = None
    disclosure: Disclosure | None = None
    status: Status | None = None


class Export(Request[frames.Exported], frozen=True, kw_only=True, tag="export"):
    format: Literal["markdown", "csv"]
    scope: Literal["recap", "record"] = "recap"
    after: str | None = None


class Propose(Request[frames.Made], frozen=True, kw_only=True, tag="propose"):
    character: str
    text: Prose | None = None
    terms: TermValues | None = None
    """One of the character's `tries`."""


class Allow(Request[frames.Called], frozen=True, kw_only=True, tag="allow"):
    """Roll a proposed search just as self-serve would have."""

    proposal_id: str


class Decline(Request[frames.Ok], frozen=True, kw_only=True, tag="decline"):
    proposal_id: str
    reply: Text = ""


class Dismiss(Request[frames.Ok], frozen=True, kw_only=True, tag="dismiss"):
    proposal_id: str


class PutFact(Request[frames.Ok], frozen=True, kw_only=True, tag="put_fact"):
    fact: FactValues
    replaces: str | None = None
    """The id of the fact that this corrects, which is forgotten even if it names other things."""


class TellFact(Request[frames.Ok], frozen=True, kw_only=True, tag="tell_fact"):
    """Put it, as it now stands, on its character's sheet."""

    fact_id: str


class UntellFact(Request[frames.Ok], frozen=True, kw_only=True, tag="untell_fact"):
    character: Name
    subject: Name


class DeleteFact(Request[frames.Ok], frozen=True, kw_only=True, tag="delete_fact"):
    fact_id: str


class BeginAttunement(Request[frames.Ok], frozen=True, kw_only=True, tag="begin_attunement"):
    """Start the days of waiting, or start them again after a broken attempt."""

    character: Name
    item: Name
    retry: bool = False
    restart: bool = True
    """If false, an attempt that is under way is refused."""
    tell: bool = False
    """As `tell_fact` would."""


class PassDays(Request[frames.Ok], frozen=True, kw_only=True, tag="pass_days"):
    days: Annotated[int, Meta(ge=-100_000, le=100_000), read_as(numerals.days)]


class WorldTime(Request[frames.Ok], frozen=True, kw_only=True, tag="world_time"):
    """Foundry's clock. Game time moves by as much as this has since it was last sent."""

    seconds: Annotated[int, Meta(ge=-(10**14), le=10**14)]


class Configure(Request[frames.Ok], frozen=True, kw_only=True, tag="configure"):
    settings: dict[str, Any]
    """Any of the table's settings; `null` restores one's default."""
    merge: bool = False
    """Change a map entry by entry, as `edit_character` does, instead of replacing it."""


class PutPack(Request[frames.Made], frozen=True, kw_only=True, tag="put_pack"):
    """Add or replace a rule pack, and turn it on."""

    text: str


class PreviewPack(Request[frames.PackSample], frozen=True, kw_only=True, tag="preview_pack"):
    """Refused just as `put_pack` would be. It changes nothing."""

    text: str


class GetPack(Request[frames.PackText], frozen=True, kw_only=True, tag="get_pack"):
    pack: Name


class DeletePack(Request[frames.Ok], frozen=True, kw_only=True, tag="delete_pack"):
    pack: Name


class CardPosted(Request[frames.Ok], frozen=True, kw_only=True, tag="card_posted"):
    card_id: str


class ActorChanged(Request[frames.Ok], frozen=True, kw_only=True, tag="actor_changed"):
    change_id: str
    added: Annotated[dict[Name, int], Meta(max_length=10)] = {}
    """By path, what was really added, since a game system may stop hit points at 0."""
    now: Annotated[dict[Name, int], Meta(max_length=10)] = {}
    """By path, what that left."""
    failure: Prose | None = None
    """Why nothing could be changed."""


class DismissNotice(Request[frames.Ok], frozen=True, kw_only=True, tag="dismiss_notice"):
    notice_id: str


class HostRequest[Answer: frames.Ok](Request[Answer], frozen=True, kw_only=True):
    """The host's alone."""


class ListTables(HostRequest[Overview], frozen=True, kw_only=True, tag="list_tables"):
    pass


class OpenTable(HostRequest[frames.Pairing], frozen=True, kw_only=True, tag="open_table"):
    """Get a code that signs its GM in. The table is made if it is new."""

    table: Name


class RenameTable(HostRequest[Overview], frozen=True, kw_only=True, tag="rename_table"):
    table: Name
    name: Name


class DeleteTable(HostRequest[Overview], frozen=True, kw_only=True, tag="delete_table"):
    """Only once a backup has been made."""

    table: Name


class BackUp(HostRequest[Overview], frozen=True, kw_only=True, tag="back_up"):
    pass


class Restore(HostRequest[Overview], frozen=True, kw_only=True, tag="restore"):
    """Replace every table with those in a backup. Every connection then closes."""

    file: Name
    """One of the `backups` in the data folder."""


class InstallModule(HostRequest[Overview], frozen=True, kw_only=True, tag="install_module"):
    folder: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)] = ""
    """Foundry's data. Left out, it is the one last given, or else a usual place."""


class OpenDemo(HostRequest[Demo], frozen=True, kw_only=True, tag="open_demo"):
    """The demo's table is made if there is none."""


class Quit(HostRequest[frames.Ok], frozen=True, kw_only=True, tag="quit"):
    pass


REQUESTS: dict[str, type[Request[frames.Ok]]] = {
    str(value.__struct_config__.tag): value
    for value in list(globals().values())
    if isinstance(value, type)
    and issubclass(value, Request)
    and value not in (Request, Plan, Calling, OnCheck, OfRollTable, HostRequest)
}
