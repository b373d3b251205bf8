import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "language-models.md"
NO_NETWORK = ["unshare", "--map-root-user", "--net"]


@pytest.mark.slow
def test_the_manuals_commands_for_the_mock_model_need_no_network(tmp_path):
    if subprocess.run(" ".join([*NO_NETWORK, "true"]), shell=True, capture_output=True).returncode:
        pytest.skip("this system cannot cut a process off from the network")
    commands = re.findall(r"^(?:inspect eval .*mockllm|python -c ).*", MANUAL.read_text("utf-8"), re.MULTILINE)
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "INSPECT_EVAL_LIMIT": "5",
        "XDG_DATA_HOME": str(tmp_path),
        "TIKTOKEN_CACHE_DIR": str(tmp_path),
    }
    track, play, review = (
        subprocess.check_output([*NO_NETWORK, "sh", "-c", command], cwd=tmp_path, env=environment, encoding="utf-8")
        for command in commands
    )
    assert re.search(r"skill_after_16 +0\.000", track)
    assert re.search(r"illegal_replies +1\.000", play)
    assert "Model" in review
