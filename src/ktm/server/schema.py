"""Prints the wire's messages as JSON Schema, from which the browser's types are generated."""

import json

from pydantic import TypeAdapter

from ktm.server.protocol import CLIENT_MESSAGE, NEW_TABLE, ReviewReply, ServerMessage

if __name__ == "__main__":
    roots, definitions = TypeAdapter.json_schemas(
        [
            ("client", "validation", CLIENT_MESSAGE),
            ("new_table", "validation", NEW_TABLE),
            ("review", "serialization", TypeAdapter(ReviewReply)),
            ("server", "serialization", TypeAdapter(ServerMessage)),
        ]
    )
    properties = {name: schema for (name, _), schema in roots.items()}
    print(json.dumps({"title": "Wire", "properties": properties, "required": list(properties), **definitions}))
