import type { State } from "../protocol";

/** What a list shows of a table, without opening it. */
export interface Summary extends Pick<State, "status" | "round"> {
  names: string[];
  isShared: boolean;
  isTutorial: boolean;
  /** Whether every other seat is a bot's. */
  isAlone?: boolean;
  isPractice?: boolean;
}

export interface SavedTable {
  code: string;
  /** When it was last played, in milliseconds since 1970. */
  at: number;
  summary?: Summary;
}

/** With what opens it: the table itself in the pocket app, and the seat's token at a server. */
export type ExportedTable = SavedTable & { data: string };

/** The tables that this device can go back to. */
export interface SavedTables {
  /** Names the host. Tables that were exported from one cannot be opened by another. */
  host: string;
  /** The one that was played last comes first. */
  list(): Promise<SavedTable[]>;
  /** Only for tables that are on this device. */
  remove?(code: string): Promise<unknown>;
  export(): Promise<ExportedTable[]>;
  /** Takes those that are new, or further on than this device's copy. */
  import(tables: ExportedTable[]): Promise<void>;
  /** Only for what is not in `localStorage`. */
  clear?(): Promise<void>;
}

export function summarize({ status, round, players, seats, lesson, practice }: State): Summary {
  const isAlone = players.filter(({ bot }) => !bot).length === 1;
  const names = players.map(({ name }) => name);
  return { status, round, names, isShared: seats.length > 1, isTutorial: !!lesson, isAlone, isPractice: practice };
}

/** A finished game among bots is in the list of games, and its table has nobody to go back to. */
export const isWorthResuming = ({ summary }: SavedTable) => !(summary?.status === "over" && summary.isAlone);
