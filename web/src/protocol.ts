// wire.d.ts is generated from the server's models by `make lint`, and game.json from the rules by each build.
import game from "./game.json";
import type { AddBot, Character, Direction, Question, React, SetFace, State, Wire, Error as WireError } from "./wire";

export type * from "./wire";
export type ClientMessage = Wire["client"];
/** A page makes the last two errors itself, at a table on somebody else's phone. */
export type ErrorCode = WireError["code"] | "bad_link" | "unreadable";
export type ErrorMessage = Omit<WireError, "code"> & { code: ErrorCode };
export const errorOf = (code: ErrorCode): ErrorMessage => ({ type: "error", code, message: "" });
export const isError = (value: unknown): value is ErrorMessage => (value as ErrorMessage | null)?.type === "error";
export type ServerMessage = Wire["server"] | ErrorMessage;
export type Scene = State["events"][number];
export type BotName = AddBot["level"];
export type Courtier = keyof typeof game.ladder;
export type Pace = State["settings"]["pace"];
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
/** The bots that are not courtiers. */
export const LEVELS = game.levels as Exclude<BotName, Courtier>[];
/** Only their ratios mean anything. */
export const PACE_LENGTHS: Record<Pace, number> = game.paces;
export const PACES = Object.keys(PACE_LENGTHS) as Pace[];
export const REACTIONS = all<Reaction>({ laugh: 0, liar: 0, hmm: 0, bravo: 0, ouch: 0 });
export const isReaction = (word: unknown): word is Reaction => REACTIONS.includes(word as Reaction);

/** For each courtier, from the weakest, the opponents at the table that they head. */
export const LADDER = game.ladder as Record<Courtier, Courtier[]>;
export const COURTIERS = Object.keys(LADDER) as Courtier[];
export const isCourtier = (word: unknown): word is Courtier => COURTIERS.includes(word as Courtier);

export type PersonFace = SetFace["face"];
export const FACES = game.faces as { people: PersonFace[]; animals: NonNullable<State["players"][number]["face"]>[] };

export type Rules = State["settings"]["rules"];
export type RuleName = keyof Rules;
export type Preset = keyof typeof game.presets;
/** A rule that is true or false has no `values`. */
export const HOUSE_RULES = game.house_rules as { name: RuleName; values: number[] | null }[];
export const PRESETS: Record<Preset, Rules> = game.presets;
/** Those that no house rule changes. */
export const AMOUNTS = game.amounts;
export const PLAYERS = game.players;
/** For each spot, the spot that its new card comes from. */
export const ROTATIONS: Record<Direction, number[]> = game.rotations;

/** How a face looks. */
export type Mood = "calm" | "gloat" | "fall";
