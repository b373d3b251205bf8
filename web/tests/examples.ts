import { type Frame, type PlayerInfo, PRESETS, type Prompt, type Scene, type State } from "../src/protocol";
import type { Words } from "../src/words/phrase";

export const START: Frame = { coins: [3, 3, 3], treasury: 6, round: 1, turn: 0, claim: null };

export const PLAYERS: PlayerInfo[] = ["Ava", "Ben", "Sara"].map((name, id) => ({
  id,
  name,
  coins: 3,
  spot: "ACE".charAt(id),
  bot: null,
  face: null,
  wins: 0,
  present: true,
  stand_in: false,
  left: false,
  plays_next: true,
}));

/** One second long, and by Ava, unless `fields` says otherwise. */
export const scene = (id: number, type: Scene["type"], fields: object = {}) =>
  ({ id, type, seat: 0, seconds: 1, after: START, ...fields }) as Scene;

export const prompt = (id: number, question: Prompt["question"], moves: string[]): Prompt => ({
  id,
  question,
  moves,
  seats: [0],
  opens_in: 0,
  seconds_left: null,
  effects: {},
});

/** A game as Ava's device is told it. */
export const state = (fields: Partial<State> = {}): State => ({
  type: "state",
  version: 1,
  status: "playing",
  code: "123456",
  invitation: "",
  seat: 0,
  seats: [0],
  me: 0,
  host: 0,
  players: PLAYERS,
  waiting: [],
  host_away: false,
  deputy: false,
  may_start: false,
  awaited: null,
  locked: false,
  private: false,
  paused: false,
  paused_by: null,
  requests: [],
  takeover: null,
  last_review: null,
  last_winners: [],
  owns_review: false,
  chat: [],
  settings: {
    rules: PRESETS.published,
    memory: "auto",
    turn_seconds: "auto",
    answer_seconds: "auto",
    pace: "normal",
    bot_seconds: 1,
  },
  terms: { memory: "relaxed", turn_seconds: null, answer_seconds: null, bot_seconds: 1 },
  games: 1,
  treasury: 6,
  round: 1,
  turn: 0,
  claim: null,
  asking: null,
  prompt: null,
  passing: false,
  odds: null,
  lesson: null,
  practice: false,
  winners: [],
  cards: null,
  review: null,
  notices: [],
  seen: 0,
  before: null,
  events: [],
  ...fields,
});

export const text = (words: Words | null) =>
  words?.map((part) => (typeof part === "string" ? part : part.name)).join("");

export function setHidden(hidden: boolean): void {
  Object.assign(document, { hidden }).dispatchEvent(new Event("visibilitychange"));
}
