// Messages as bytes whose number tells no name, chat, card or answer, and states as what has changed.
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { CHARACTERS, type State } from "../protocol";

/** The most bytes in a message from a guest. */
export const LARGEST_COMMAND = 6144;

/** The bytes that a value counts as, by its field: those of the longest that it could be. */
const WIDTHS: Record<string, number> = { name: 100, last_winners: 100, text: 804, move: 64, odds: 5, message: 402 };
const WIDEST_WORD = '"executioner"'.length;
/** A message's length is also rounded up to a multiple of this, by its type. */
const STEPS: Record<string, number> = { hint: 2048, reply: 4096 };
const USUAL_STEP = 256;

const bytesOf = (value: unknown) => utf8ToBytes(JSON.stringify(value));

function spareBytes(value: unknown, field: string): number {
  if (value === null || value === undefined) return 0;
  if (Array.isArray(value)) return value.reduce((sum, item) => sum + spareBytes(item, field), 0);
  if (typeof value === "object")
    return Object.entries(value).reduce((sum, [key, item]) => sum + spareBytes(item, key), 0);
  const width = WIDTHS[field] ?? (typeof value === "string" ? WIDEST_WORD : typeof value === "boolean" ? 5 : 0);
  return Math.max(0, width - bytesOf(value).length);
}

/** A Minister who knows of their swap is sent new odds only if they swapped, so each such scene counts as having them. */
function withOdds(message: { type: string; events?: State["events"] }): object {
  const odds = CHARACTERS.map(() => CHARACTERS.map(() => 0));
  return { ...message, events: message.events?.map((scene) => ("swapped" in scene ? { odds, ...scene } : scene)) };
}

/** JSON, padded with spaces. Nothing is compressed, because the length would then depend on the content. */
export function encode<Message extends { type: string }>(message: Message): Uint8Array {
  const [longest, step] = [withOdds(message), STEPS[message.type] ?? USUAL_STEP];
  const padded = new Uint8Array(Math.ceil((bytesOf(longest).length + spareBytes(longest, "")) / step) * step).fill(32);
  padded.set(bytesOf(message));
  return padded;
}

export const textOf = (bytes: Uint8Array) => new TextDecoder().decode(bytes).trimEnd();

/** In these, an item that the last state had too is sent as its place there. */
const LISTS = ["players", "chat"] as const;
const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

export function difference(last: State | undefined, state: State): { type: "state" } {
  if (!last) return state;
  // Whether the odds have changed would tell whether two cards were swapped.
  const isSent = (key: string, value: unknown) => (key === "odds" && value) || !isSame(value, last[key as keyof State]);
  const changed = Object.entries(state).filter(([key, value]) => isSent(key, value));
  const fields: Record<string, unknown> = Object.fromEntries(changed);
  for (const list of LISTS.filter((key) => fields[key])) {
    const places = state[list]?.map((item) => last[list]?.findIndex((old) => isSame(old, item)) ?? -1) ?? [];
    fields[list] = places.map((place, index) => (place < 0 ? state[list]?.[index] : place));
  }
  return { ...fields, type: "state" };
}

/** The result is as untrusted as the difference was. */
export function applyDifference(last: State | undefined, fields: Record<string, unknown>): unknown {
  const state: Record<string, unknown> = { ...last, ...fields };
  for (const list of LISTS) {
    const items = fields[list];
    if (Array.isArray(items))
      state[list] = items.map((item) => (typeof item === "number" ? last?.[list]?.[item] : item));
  }
  return state;
}
