// A page's side of the database: a copy of the tables and the progress that it can read at once, and its changes.
import { signal } from "@preact/signals";
import { isSaved, operations } from "./database";
import { amended, isWorthResuming, mergeProgress, NO_PROGRESS } from "./merge";
import { readOldStorage } from "./migrations";
import { APP_PATH } from "./path";
import { noteInHistory } from "./route";
import type { Progress, TableEntry } from "./shapes";
import { stored } from "./storage";

type Operations = typeof operations;
type Operation = keyof Operations;
type Run = <K extends Operation>(name: K, ...args: Parameters<Operations[K]>) => ReturnType<Operations[K]>;

export const runHere: Run = (name, ...args) => Reflect.apply(operations[name], null, args);
let run = runHere;

/** The one that was played last comes first. */
export const tables = signal<TableEntry[]>([]);
export const progress = signal(NO_PROGRESS);
/** How many rows are only in memory, because the browser would not store them. */
export const unsavedRows = signal(0);
/** Counts this page's changes that have added to those. */
export const refusedChanges = signal(0);

const otherTabs = new BroadcastChannel(`ktm:${APP_PATH}`);
let latest = Promise.resolve();

// With storage refused, a seat at another backend goes into the tab's history, which outlives a reload.
function keepSeats(): void {
  const seats = isSaved() ? undefined : tables.value.filter(({ token }) => token);
  if (seats || history.state?.seats) noteInHistory({ seats });
}

export function refresh(): Promise<void> {
  const mine: Promise<void> = run("read").then((found) => {
    if (mine !== latest) return latest; // This read may lack a change that the copy already shows.
    tables.value = found.tables;
    progress.value = found.progress ?? NO_PROGRESS;
    unsavedRows.value = found.unsavedRows;
    return keepSeats();
  });
  latest = mine;
  return mine;
}

/** A browser can fail to open a database once, or have no room for the copy, and the next visit must then try again. */
const isMigrationDue = stored("migrationDue", false);

async function migrate(): Promise<void> {
  let hasFailed = false;
  isMigrationDue.value = true;
  const old = await readOldStorage(() => {
    hasFailed = true;
  });
  await run("merge", old);
  isMigrationDue.value = hasFailed || (await run("read")).unsavedRows > 0;
}

/** A page does this before it draws anything. */
export async function openStore(): Promise<void> {
  otherTabs.onmessage = refresh;
  addEventListener("popstate", keepSeats);
  if (isMigrationDue.value || !(await run("read")).progress) await migrate();
  if (history.state?.seats) await run("merge", { tables: history.state.seats });
  await refresh();
}

/** Sends all further operations elsewhere, after what could not be saved here. */
export async function moveStore(elsewhere: Run): Promise<void> {
  run = elsewhere;
  if (elsewhere !== runHere && !isSaved())
    await change("merge", { ...(await operations.read()), games: await operations.games() });
}

export const allGames = () => run("games");
export const findGame = (id: string) => run("game", id);

export async function change<K extends Operation>(name: K, ...args: Parameters<Operations[K]>) {
  const unsavedBefore = unsavedRows.peek();
  const [outcome] = await Promise.all([run(name, ...args), refresh()]);
  if (unsavedRows.peek() > unsavedBefore) refusedChanges.value++;
  otherTabs.postMessage(name);
  return outcome;
}

export const tableAt = (code: string) => tables.value.find((table) => table.code === code);
export const openTables = () => tables.value.filter(isWorthResuming);

export function amendTable(code: string, fields: Partial<TableEntry>): Promise<unknown> {
  const entry = amended(tableAt(code) ?? { code, at: Date.now() }, fields);
  tables.value = [entry, ...tables.value.filter((table) => table.code !== code)];
  return change("amendTable", code, fields);
}

export function addProgress(more: Partial<Progress>): void {
  progress.value = mergeProgress(progress.value, more);
  void change("merge", { progress: mergeProgress(NO_PROGRESS, more) });
}

/** Whether the browser promises not to clear the storage by itself. It may ask the player. */
export const persist = async () => (await navigator.storage?.persist?.().catch(() => false)) ?? false;
