// wire.d.ts is generated from the server's models by `make lint`.
import type { AddBot, Character, Error as ErrorMessage, Question, React, State, Wire } from "./wire";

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

/** Whether the question goes to everyone at once. */
export const isSealed = (question: Question) => question === "challenge" || question === "call";

// Through a record, so that the type checker notices a value that the server has and these lack.
const all = <T extends string>(values: Record<T, 0>) => Object.keys(values) as T[];
export const LEVELS = all<Level>({ random: 0, easy: 0, medium: 0, hard: 0 });
export const REACTIONS = all<Reaction>({ laugh: 0, liar: 0, hmm: 0, bravo: 0, ouch: 0 });

export const MAX_PLAYERS = 6;
