import { clear, createStore, promisifyRequest } from "idb-keyval";
import type { ExportedTable, SavedTable, Summary } from "../table/summary";

/** Of what is under each key. A release that changes it must still read this one. */
const FORMAT = 1;

/** `table.CODE` holds a table's stored form, and `game.ID` a finished game's record. */
export type Key = `table.${string}` | `game.${string}`;
/** The new content under each key. `undefined` deletes it. */
export type Writes = [Key, Content | undefined][];

interface Content {
  json: string;
  summary?: Summary;
  at?: number;
}

interface Entry extends Content {
  format: number;
  /** When it was written, in milliseconds since 1970. */
  at: number;
}

const store = createStore("ktm-pocket", "entries");
/** What the browser would not take. It stands in for what is stored, and is offered again with each update. */
const unsaved = new Map<Key, Entry | undefined>();
/** What was last found or put under each key that was updated. */
const known = new Map<Key, string | undefined>();

export const isSaved = () => unsaved.size === 0;

/** A later release's entry reads as empty, so it is refused as damaged, and left as it is. */
const textOf = (entry?: Entry) => entry && (entry.format === FORMAT ? entry.json : "");

/** Null if the browser refuses storage. */
async function begin(mode: IDBTransactionMode, choose: (entries: IDBObjectStore) => Key[] | Promise<Key[]>) {
  try {
    return await store(mode, async (entries) => {
      const get = async (key: Key) => [key, await promisifyRequest<Entry | undefined>(entries.get(key))] as const;
      return { entries, found: new Map(await Promise.all((await choose(entries)).map(get))) };
    });
  } catch {
    return null;
  }
}

export async function read(key: Key): Promise<string | undefined> {
  return textOf((unsaved.has(key) ? unsaved : (await begin("readonly", () => [key]))?.found)?.get(key));
}

/** The one that was played last comes first. */
export async function savedTables(): Promise<SavedTable[]> {
  const stored = await begin("readonly", (entries) =>
    promisifyRequest(entries.getAllKeys(IDBKeyRange.bound("table.", "table/")) as IDBRequest<Key[]>),
  );
  return [...new Map([...(stored?.found ?? []), ...unsaved])]
    .flatMap(([key, entry]) => {
      const [kind, code = ""] = key.split(".");
      if (kind !== "table" || !entry) return [];
      return { code, at: entry.at, summary: entry.format === FORMAT ? entry.summary : undefined };
    })
    .sort((a, b) => b.at - a.at);
}

/**
 * Reads a key and makes the writes that `change` asks for, in one transaction, so that no other tab comes between.
 * It resolves once they are committed, or refused and kept in memory.
 */
export async function update<T extends { writes: Writes }>(key: Key, change: (text?: string) => T): Promise<T> {
  const stored = await begin("readwrite", () => [key, ...unsaved.keys()]);
  for (const [name, entry] of stored?.found ?? []) {
    if (textOf(entry) !== known.get(name)) unsaved.delete(name); // Another tab has written since.
    known.set(name, textOf(entry));
  }
  const outcome = change(unsaved.has(key) ? textOf(unsaved.get(key)) : known.get(key));
  for (const [name, content] of outcome.writes) {
    unsaved.set(name, content && { format: FORMAT, at: Date.now(), ...content });
  }
  if (stored && unsaved.size && (await commit(stored.entries))) {
    for (const [name, entry] of unsaved) if (known.has(name)) known.set(name, entry?.json);
    unsaved.clear();
  }
  return outcome;
}

export async function remove(key: Key): Promise<void> {
  await update(key, (): { writes: Writes } => ({ writes: [[key, undefined]] }));
}

export async function exportTables(): Promise<ExportedTable[]> {
  const tables = await savedTables();
  return Promise.all(tables.map(async (table) => ({ ...table, data: (await read(`table.${table.code}`)) ?? "" })));
}

export async function importTables(tables: ExportedTable[]): Promise<void> {
  const own = new Map((await savedTables()).map((table) => [table.code, table]));
  // Merely opening a table writes it, so the time decides only within one round.
  const isAhead = (table: SavedTable, kept = own.get(table.code)) =>
    !kept || ((table.summary?.round ?? 0) - (kept.summary?.round ?? 0) || table.at - kept.at) > 0;
  for (const { code, at, summary, data: json } of tables.filter((table) => isAhead(table)))
    await update(`table.${code}`, (): { writes: Writes } => ({ writes: [[`table.${code}`, { json, summary, at }]] }));
}

export const removeAll = () => clear(store);

async function commit(entries: IDBObjectStore): Promise<boolean> {
  try {
    for (const [key, entry] of unsaved) {
      if (entry) entries.put(entry, key);
      else entries.delete(key);
    }
    await promisifyRequest(entries.transaction);
    return true;
  } catch {
    return false;
  }
}
