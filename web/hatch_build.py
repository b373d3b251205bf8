"""Builds the browser client into a wheel or an sdist. A wheel that is made from an sdist needs no Deno."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ClientHook(BuildHookInterface):  # type: ignore[type-arg]
    @property
    def _is_in_an_sdist(self) -> bool:
        return all(Path(self.root, name).is_file() for name in ("PKG-INFO", "src/ktm/server/client/index.html"))

    def dependencies(self) -> list[str]:
        return [] if self._is_in_an_sdist else ["deno>=2.9,<3"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self._is_in_an_sdist:
            return
        environment = os.environ | {"DENO_NO_UPDATE_CHECK": "1", "PYTHONPATH": str(Path(self.root, "src"))}
        for command in (
            [sys.executable, "tools/game_data.py"],
            ["deno", "install", "--frozen"],
            ["deno", "task", "build"],
        ):
            subprocess.run(command, cwd=Path(self.root, "web"), env=environment, check=True)
