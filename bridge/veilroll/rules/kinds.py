"""Every kind of check: each tagged subclass of `Terms` in the modules imported here."""

import operator
from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING

from veilroll.rules import attribute_checks, characteristic_saves, general
from veilroll.rules.percentile import attunement, roll_under, skills
from veilroll.rules.trial import Terms

_MODULES = (attribute_checks, characteristic_saves, roll_under, attunement, skills, general)


def _defined() -> Iterator[type[Terms]]:
    for module in _MODULES:
        for value in vars(module).values():
            if isinstance(value, type) and issubclass(value, Terms) and hasattr(value, "title"):
                yield value


KINDS = {str(kind.__struct_config__.tag): kind for kind in _defined()}

if TYPE_CHECKING:
    AnyTerms = Terms
else:
    AnyTerms = reduce(operator.or_, KINDS.values())
