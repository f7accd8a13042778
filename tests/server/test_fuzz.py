import json
import subprocess
import sys

import pytest

from veilroll.messages.requests import REQUESTS


@pytest.mark.unix
def test_fuzzed_input_is_carried_out_or_refused_within_the_caps(pytestconfig, tmp_path):
    command = [sys.executable, "-m", "tests.server.fuzz", tmp_path]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    carried_out, rolled = json.loads(done.stdout)
    assert set(carried_out) == set(REQUESTS)
    assert min(sum(carried_out.values()), rolled) > 2000
