"""What to tell someone who lacks an optional dependency."""

import shlex
import sys


def how_to_install(extra: str) -> str:
    """It names this Python, because a bare `pip` may be the system's."""
    python = sys.executable if sys.platform == "win32" else shlex.quote(sys.executable)
    return f'install the extra by running this in a clone: {python} -m pip install ".[{extra}]"'
