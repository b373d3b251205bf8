"""What it takes to declare either task: its name, its version and its options."""

import site
from pathlib import Path

VERSION = 1
"""Scores compare only within a version. Raise it when a prompt, a sample, a reading, a bot or the coach changes."""
NAMES = ("Ava", "Ben", "Sara", "Omid", "Lena", "Reza")
MOST_SEED = 2**64 - 1


def registered(name: str) -> str:
    """Inspect puts `ktm/` in front by itself, but not in an editable install, whose distribution has another name."""
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    return name if any(map(Path(__file__).is_relative_to, folders)) else f"ktm/{name}"


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """Inspect's command line gives the items of a list as text."""
    if isinstance(value, str) and value.strip().isdecimal():
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r:.40}")
    return value
