"""Builds the browser client into the wheel, with the `deno` that the build requirements put on PATH."""

import os
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ClientHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        environment = os.environ | {"DENO_NO_UPDATE_CHECK": "1"}
        for command in (["install", "--frozen"], ["task", "build"]):
            subprocess.run(["deno", *command], cwd=Path(self.root, "web"), env=environment, check=True)
