import type { Scene } from "../protocol";

/** What the server says that the learner does next. */
export type Lesson = "look" | "rotate" | "challenge" | "claim" | "peasant" | "name";

/** The teaching notes, by the scene that they follow: its type, and which of that type it is. */
const NOTES = {
  "dealt 1": ["goal", "treasury", "cards"],
  "looked 1": ["odds"],
  "rotated 1": ["claims"],
  "judged 1": ["true_claim"],
  "judged 2": ["bluff"],
  "called 1": ["call", "follow"],
  "rotated 3": ["peek"],
} as const;

export type Note = (typeof NOTES)[keyof typeof NOTES][number];

const count = (scenes: Scene[], type: Scene["type"]) => scenes.filter((scene) => scene.type === type).length;

export function notesAfter(log: Scene[]): readonly Note[] {
  const last = log.at(-1);
  return (last && NOTES[`${last.type} ${count(log, last.type)}` as keyof typeof NOTES]) ?? [];
}

/** From the second rotation on, the learner follows the cards without the odds. */
export const isFromMemory = (shown: Scene[]) => count(shown, "rotated") > 1;
