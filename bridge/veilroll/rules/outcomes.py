"""The ways in which a check can turn out."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from veilroll.text import title

Tone = Literal["great", "good", "mixed", "poor", "bad", "awful"]
WITH_TARGET = "_with_target"


class Outcome(Struct, frozen=True, omit_defaults=True):
    """Its id is stored with checks, so a released one is never renamed."""

    id: str
    tone: Tone = "mixed"
    like: str | None = None
    """A plainer outcome of the same kind, whose written words it takes if it has none."""
    words: str = ""
    """The default narration."""
    label: str = ""
    """If not its id, spelled out."""

    @property
    def title(self) -> str:
        return self.label or title(self.id)

    @property
    def succeeds(self) -> bool:
        """Whether it is a success of any kind, even a partial one."""
        return self.tone in ("great", "good") or "success" in self.id or self.like == "success"

    def saying(self, words: str) -> Outcome:
        return replace(self, words=words)

    def naming_target(self, words: str) -> Outcome:
        """A variant that stands for it when players know who the target is."""
        return Outcome(f"{self.id}{WITH_TARGET}", like=self.id, words=words)


SUCCESS = Outcome("success", "good")
FAILURE = Outcome("failure", "bad")
ROLLED = Outcome("rolled")
"""The only outcome of a roll that is not judged."""
