import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
import typer
from pydantic import TypeAdapter

from ktm.cli import app as ktm_command
from ktm.server import protocol
from ktm.server.addresses import Site
from ktm.server.app import http_routes
from ktm.server.clock import Clock
from ktm.server.house import House
from ktm.server.limits import Limits
from ktm.server.reviews import review_routes

DOCS = Path(__file__).parents[2] / "docs"
PROTOCOL = (DOCS / "protocol.md").read_text(encoding="utf-8")
SHAPES = [protocol.NEW_TABLE, protocol.NEW_PLAYER, protocol.CLIENT_MESSAGE, TypeAdapter(protocol.ServerMessage)]


def quoted(text):
    return {name.strip('"') for name in re.findall(r"`([^`\n]+)`", text)}


def parts(schema):
    if isinstance(schema, dict):
        yield schema
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from parts(part)


SCHEMAS = [part for shape in SHAPES for part in parts(shape.json_schema())]


def test_every_route_is_documented():
    house = House(None, Site(), Clock(), Random(), Limits())
    routes = http_routes(house).routes + review_routes(house).routes
    requests = {
        f"{method} {route.path[1:] or '/'}"
        for route in routes
        if hasattr(route, "endpoint")
        for method in route.methods - {"HEAD"}
    }
    assert len(requests) > 5
    assert requests - quoted(PROTOCOL) == set()


def test_every_field_value_and_error_code_is_documented():
    names = {name for part in SCHEMAS for name in [*part.get("properties", ()), *part.get("enum", ())]}
    assert {"stale", "opens_in", "bluff_fine"} <= names
    assert names - quoted(PROTOCOL) == set()


def test_every_message_and_event_has_a_row_with_all_of_its_fields():
    rows = [(quoted(line.split("|")[1]), quoted(line)) for line in PROTOCOL.splitlines() if line.startswith("|")]
    typed = [part["properties"] for part in SCHEMAS if "const" in part.get("properties", {}).get("type", {})]
    assert len(typed) > 30
    for fields in typed:
        kind = fields["type"]["const"]
        own = set(fields) - {"type", "id"} - ({"seconds", "seat"} if "seconds" in fields else set())
        assert any(kind in first and (own <= row or kind == "state") for first, row in rows), kind


def test_every_server_option_and_variable_is_documented():
    hosting = (DOCS / "hosting.md").read_text(encoding="utf-8")
    for option in typer.main.get_command(ktm_command).commands["serve"].params:
        assert re.search(rf"\| `{option.opts[0]}\b.*\| `{option.envvar}\b", hosting), option.name


@pytest.mark.slow
def test_the_example_client_plays_a_game(server):
    example = re.search(r"```python\n(.*?)```", PROTOCOL, re.DOTALL)[1]
    result = subprocess.run([sys.executable, "-c", example, server.url], capture_output=True, text=True, timeout=60)
    assert (result.stderr, result.stdout[:7]) == ("", "{'Ava':")
