// How two copies of what a device keeps become one.
import type { FinishedGame, Progress, PuzzleResult, TableEntry } from "./shapes";

export const NO_PROGRESS: Progress = { ladder: [], puzzles: {}, drill: 0 };

/** A finished game among bots is in the list of games, and its table has nobody to go back to. */
export const isWorthResuming = ({ at, token, json, summary }: TableEntry) =>
  !!(at && (token || json)) && !(summary?.status === "over" && summary.isAlone);

/** A device takes a game once, and only from a table at which it has had a seat. */
export const mayCollect = ({ token, formerToken, collected = [] }: TableEntry, id: string) =>
  !!(token ?? formerToken) && !collected.includes(id);

const union = (one: string[] = [], other: string[] = []) => [...new Set([...one, ...other])].sort();

/** Lists are added to, and other fields are replaced. */
export const amended = (entry: TableEntry, change: Partial<TableEntry>): TableEntry => ({
  ...entry,
  ...change,
  notes: union(entry.notes, change.notes),
  collected: union(entry.collected, change.collected),
  reviews: { ...entry.reviews, ...change.reviews },
  sitters: { ...entry.sitters, ...change.sitters },
});

/** The copy that is further on counts. Somebody else's seat never replaces this device's. */
export function mergeTables(held: TableEntry, other: TableEntry): TableEntry {
  if (other.token && (held.token ? held.token !== other.token : held.formerToken === other.token)) return held;
  if ((held.token && other.secretKey) || (held.secretKey && other.token)) return held;
  const lead = (other.played ?? 0) - (held.played ?? 0) || other.at - held.at;
  return lead > 0 ? amended(held, other) : amended(other, held);
}

/** The held copy only gains what it lacks. */
export function mergeGames(held: FinishedGame, other: FinishedGame): FinishedGame {
  if (held.record && other.record && held.record !== other.record) return held;
  const record = held.record ?? other.record;
  const figures = held.figures ?? (held.seat === other.seat ? other.figures : undefined);
  return { ...held, record, figures, winners: held.winners.length ? held.winners : other.winners };
}

export function mergeProgress(held: Progress, other: Partial<Progress>): Progress {
  const { ladder, puzzles = {}, drill = 0, lessons, retried } = other;
  const merit = ({ solved, tries }: PuzzleResult) => (solved ? 1 / (1 + tries) : -1 / (1 + tries));
  const better = Object.entries(puzzles).filter(
    ([id, result]) => !held.puzzles[id] || merit(result) > merit(held.puzzles[id]),
  );
  return {
    ladder: union(held.ladder, ladder),
    puzzles: { ...held.puzzles, ...Object.fromEntries(better) },
    drill: Math.max(held.drill, drill),
    lessons: (held.lessons || lessons) && union(held.lessons, lessons),
    retried: (held.retried || retried) && union(held.retried, retried),
  };
}
