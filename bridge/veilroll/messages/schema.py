"""The protocol as JSON Schema. `python -m veilroll.messages.schema` prints it."""

import json
from typing import Any, get_args

import msgspec

from veilroll.messages import PROTOCOL, frames
from veilroll.messages.requests import REQUESTS, Hello, Request


def answer_type(request: type[Request[frames.Ok]]) -> type[frames.Ok]:
    answer: type[frames.Ok] = get_args(vars(request)["__orig_bases__"][0])[0]
    return answer


def schema() -> dict[str, Any]:
    answers = {tag: answer_type(request) for tag, request in REQUESTS.items()}
    singles = {"hello": Hello, "welcome": frames.Welcome, "error": frames.Error}
    types = [*singles.values(), frames.Push, *REQUESTS.values(), *answers.values()]
    refs, definitions = msgspec.json.schema_components(types)
    ref = dict(zip(types, refs, strict=True))

    def record(members: dict[str, Any]) -> dict[str, Any]:
        return {"type": "object", "properties": members, "required": list(members)}

    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Protocol",
        "description": f"Veilroll protocol {PROTOCOL}. Requests and answers are listed by `type`.",
        **record(
            {name: ref[single] for name, single in singles.items()}
            | {"push": ref[frames.Push]}
            | {"requests": record({tag: ref[request] for tag, request in REQUESTS.items()})}
            | {"answers": record({tag: ref[answer] for tag, answer in answers.items()})}
        ),
        "$defs": definitions,
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
