// Turns the JSON Schema on standard input (from `python -m ktm.server.schema`) into src/wire.d.ts.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

// A title on a field would become a type of its own, and the discriminator adds nothing to a union.
const schema = JSON.parse(readFileSync(0, "utf8"), (key, value) =>
  key === "title" || key === "discriminator" ? undefined : value,
);
const options = { additionalProperties: false, ignoreMinAndMaxItems: true };
writeFileSync("src/wire.d.ts", await compile(schema, "Wire", options));
