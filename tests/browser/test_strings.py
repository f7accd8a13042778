import json
import re

from veilroll import module_files


def test_every_string_is_in_the_language_file_and_used():
    files = module_files.files()
    groups = json.loads(files["lang/en.json"])["VEILROLL"]
    defined = {f"{group}.{key}" for group, strings in groups.items() for key in strings}
    source = "\n".join(body.decode() for name, body in files.items() if name.endswith(".js"))
    assert set(re.findall(r'\bt\(\s*"([\w.]+)"', source)) <= defined
    named = set(re.findall(r'"(?:VEILROLL\.)?(\w+\.\w+)"', source))
    computed = tuple(re.findall(r"`(\w+\.)\$", source))
    assert {key for key in defined - named if not key.startswith(computed)} == set()
