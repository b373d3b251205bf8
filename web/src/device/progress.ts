import { signal } from "@preact/signals";
import { load, save } from "./storage";

/** Of the games, the progress and the file that holds both. A release that changes it must still read this one. */
export const FORMAT = 1;

export interface PuzzleResult {
  solved: boolean;
  /** Answers given, up to and with the first right one. */
  tries: number;
}

/** What a player has achieved alone. */
export interface Progress {
  /** The tables of the ladder that were won, each by the name of the bot at its head. */
  ladder: string[];
  /** By a puzzle's date, or by its id if it has none. */
  puzzles: Record<string, PuzzleResult>;
  /** The most movements followed in the drill. */
  drill: number;
}

const NONE = { format: FORMAT, ladder: [], puzzles: {}, drill: 0 };
const read = () => load<Progress & { format: number }>("progress", NONE);

export const progress = signal<Progress>(read().format === FORMAT ? read() : NONE);

/** Adds to what is kept, and never takes from it. A later release's progress is left as it is. */
export function addProgress({ ladder = [], puzzles = {}, drill = 0 }: Partial<Progress>): void {
  const kept = read();
  if (kept.format !== FORMAT) return;
  const better = Object.entries(puzzles).filter(([id, { solved, tries }]) => {
    const before = kept.puzzles[id];
    return !before || (!before.solved && (solved || tries > before.tries));
  });
  progress.value = {
    ladder: [...new Set([...kept.ladder, ...ladder])],
    puzzles: { ...kept.puzzles, ...Object.fromEntries(better) },
    drill: Math.max(kept.drill, drill),
  };
  save("progress", { format: FORMAT, ...progress.value });
}
