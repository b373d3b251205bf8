// The only module that writes to IndexedDB. It runs in a page, and in the pocket app's worker.
import { type IDBPDatabase, openDB } from "idb";
import { amended, mayCollect, mergeGames, mergeProgress, mergeTables, NO_PROGRESS } from "./merge";
import { APP_PATH } from "./path";
import type { FinishedGame, Kept, Progress, TableEntry } from "./shapes";

const VERSION = 1;
const STORES = ["tables", "games", "progress"] as const;
const MERGE = { tables: mergeTables, games: mergeGames, progress: mergeProgress };

type Name = (typeof STORES)[number];
/** By key. Progress is one row, under "all". */
type Rows = { tables: Map<string, TableEntry>; games: Map<string, FinishedGame>; progress: Map<string, Progress> };
type AnyRows = Record<Name, Map<string, unknown>>;
type Wanted = Partial<Record<Name, string[] | "all">>;
const noRows = (): AnyRows => ({ tables: new Map(), games: new Map(), progress: new Map() });

/** Writes that the browser refused, with `undefined` for a deletion. Reads include them. */
const unsaved = noRows();
let opening: Promise<IDBPDatabase> | undefined;
let queue: Promise<unknown> = Promise.resolve();

const countUnsaved = () => STORES.reduce((sum, name) => sum + unsaved[name].size, 0);
export const isSaved = () => !countUnsaved();

async function begin(wanted: Wanted) {
  opening ??= openDB(`ktm:${APP_PATH}`, VERSION, {
    upgrade: (database) => void STORES.map((name) => database.createObjectStore(name)),
    blocking: () => void opening?.then((database) => database.close()),
  });
  const transaction = (await opening).transaction(STORES, "readwrite");
  transaction.done.catch(() => {});
  const rows = noRows();
  for (const name of STORES) {
    const [store, asked = []] = [transaction.objectStore(name), wanted[name]];
    const keys = asked === "all" ? await store.getAllKeys() : asked;
    const found = await (asked === "all" ? store.getAll() : Promise.all(keys.map((key) => store.get(key))));
    for (const [place, row] of found.entries()) if (row) rows[name].set(String(keys[place]), row);
  }
  return { transaction, rows };
}

/**
 * Reads the rows that are wanted, and stores what `change` sets or deletes among them, in one transaction, so that no
 * other tab comes between. It resolves once that is committed, or refused and kept in memory.
 */
export const transact = <T>(wanted: Wanted, change: (rows: Rows) => T) => inTurn(() => attempt(wanted, change));

/** In a transaction of its own, because what did not fit would take any other write down with it. */
const saveAgain = () =>
  inTurn(async () => {
    const wanted = Object.fromEntries(STORES.map((name) => [name, [...unsaved[name].keys()]]));
    if (!isSaved()) await attempt(wanted, () => {}, true);
  });

function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const outcome = queue.then(job);
  queue = outcome.catch(() => {});
  return outcome;
}

async function attempt<T>(wanted: Wanted, change: (rows: Rows) => T, writesAll = false): Promise<T> {
  const reopen = () => {
    opening = undefined; // A browser may close the connection of a page in the background.
    return begin(wanted);
  };
  const refused = () => ({ transaction: undefined, rows: noRows() });
  const { transaction, rows } = await begin(wanted).catch(reopen).catch(refused);
  const before = noRows();
  for (const name of STORES) {
    for (const [key, row] of unsaved[name]) {
      const stored = rows[name].get(key);
      rows[name].set(key, row && stored ? MERGE[name](row as never, stored as never) : row);
      if (!row) rows[name].delete(key);
    }
    before[name] = new Map(rows[name]);
  }
  const outcome = change(rows as Rows);
  const writes = STORES.flatMap((name) =>
    [...new Set([...before[name].keys(), ...rows[name].keys(), ...unsaved[name].keys()])]
      .filter((key) => writesAll || rows[name].get(key) !== before[name].get(key))
      .map((key) => ({ name, key, row: rows[name].get(key) })),
  );
  try {
    if (!transaction) throw new Error("The database would not open.");
    const write = async ({ name, key, row }: (typeof writes)[number]) =>
      row ? transaction.objectStore(name).put(row, key) : transaction.objectStore(name).delete(key);
    if (writes.length) await Promise.all([...writes.map(write), transaction.done]);
    for (const { name, key } of writes) unsaved[name].delete(key);
  } catch {
    for (const { name, key, row } of writes) unsaved[name].set(key, row);
  }
  return outcome;
}

const latestFirst = <T extends { at: number }>(rows: Map<string, T>) => [...rows.values()].sort((a, b) => b.at - a.at);

function mergeInto<T>(rows: Map<string, T>, key: string, row: T, merge: (held: T, other: T) => T): void {
  rows.set(key, merge(rows.get(key) ?? row, row));
}

/** What a page asks for. In the pocket app these are calls to the worker, so that one place has what is unsaved. */
export const operations = {
  /** All but the games. There is no `progress` until something has been merged. */
  read() {
    void saveAgain();
    return transact({ tables: "all", progress: "all" }, ({ tables, progress }) => ({
      tables: latestFirst(tables),
      progress: progress.get("all"),
      unsavedRows: countUnsaved(),
    }));
  },
  games: () => transact({ games: "all" }, ({ games }) => latestFirst(games)),
  game: (id: string) => transact({ games: [id] }, ({ games }) => games.get(id)),

  /** Adds to what is kept. Gives the number of games that were new. */
  merge: ({ tables = [], games = [], progress = NO_PROGRESS }: Partial<Kept>) =>
    transact({ tables: "all", games: tables.length ? "all" : games.map(({ id }) => id), progress: "all" }, (rows) => {
      const held = rows.games.size;
      for (const game of games) mergeInto(rows.games, game.id, game, mergeGames);
      for (const table of tables) mergeInto(rows.tables, table.code, table, mergeTables);
      mergeInto(rows.progress, "all", progress, mergeProgress);
      // A game that has ended is not played again. The entry stays, so that no earlier copy takes its place.
      for (const table of rows.tables.values())
        if (table.json && table.game && rows.games.has(table.game))
          rows.tables.set(table.code, { ...table, json: undefined });
      return rows.games.size - held;
    }),
  /** Takes a finished game from its table. One that the browser refuses is not marked, so it can be fetched again. */
  collect: (game: FinishedGame) =>
    inTurn(async () => {
      const { code, id } = game;
      const isTaken = await attempt({ tables: [code], games: [id] }, ({ tables, games }) => {
        const table = tables.get(code);
        if (!table || !mayCollect(table, id)) return false;
        mergeInto(games, id, game, mergeGames);
        return true;
      });
      if (isTaken && !unsaved.games.has(id))
        await attempt({ tables: [code] }, ({ tables }) => {
          const table = tables.get(code);
          if (table) tables.set(code, amended(table, { collected: [id] }));
        });
    }),

  amendTable: (code: string, change: Partial<TableEntry>) =>
    transact({ tables: [code] }, ({ tables }) => {
      tables.set(code, amended(tables.get(code) ?? { code, at: Date.now() }, change));
    }),
  /** Unlike a merge, it never brings back a game that has been deleted meanwhile. */
  amendGame: (game: FinishedGame) =>
    transact({ games: [game.id] }, ({ games }) => {
      if (games.has(game.id)) mergeInto(games, game.id, game, mergeGames);
    }),
  remove: (name: "tables" | "games", key: string) => transact({ [name]: [key] }, (rows) => void rows[name].delete(key)),
  wipe: () =>
    transact({ tables: "all", games: "all" }, ({ tables, games, progress }) => {
      tables.clear();
      games.clear();
      progress.set("all", NO_PROGRESS);
    }),
};
