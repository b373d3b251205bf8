// wire.d.ts is generated from the server's models by `make lint`.
import type { AddBot, Character, Error as ErrorMessage, React, State, Wire } from "./wire";

export type * from "./wire";
export type ClientMessage = Wire["client"];
export type ServerMessage = Wire["server"];
export type Scene = State["events"][number];
export type ErrorCode = ErrorMessage["code"];
export type Level = AddBot["level"];
export type Reaction = React["reaction"];

export const SPOTS = ["A", "B", "C", "D", "E", "F"] as const;
export type Spot = (typeof SPOTS)[number];
export const isSpot = (word: unknown): word is Spot => SPOTS.includes(word as Spot);

export const CHARACTERS: Character[] = ["king", "thief", "minister", "executioner", "sheriff", "peasant"];
export const isCharacter = (word: unknown): word is Character => CHARACTERS.includes(word as Character);

export const MAX_PLAYERS = 6;
