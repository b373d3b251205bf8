import { IDBFactory } from "fake-indexeddb";
import { vi } from "vitest";
import type { FinishedGame } from "../src/device/shapes";
import type { Checked, Unchecked } from "../src/protocol";

/** An origin with nothing stored. */
export function newBrowser(): void {
  vi.stubGlobal("indexedDB", new IDBFactory());
  for (const key of Object.keys(localStorage)) delete localStorage[key];
  history.replaceState(null, "");
}

/** A page that has just loaded: its modules are its own, and the storage is the browser's. */
export async function openTab(path = "/games/", mode = "test") {
  vi.resetModules();
  vi.stubEnv("MODE", mode);
  vi.stubGlobal("location", new URL(path, "https://example.org"));
  const store = await import("../src/device/store");
  const backup = await import("../src/profile/backup");
  const tab = {
    ...store,
    ...(await import("../src/device/tokens")),
    ...(await import("../src/device/storage")),
    ...(await import("../src/table/finished")),
    save: backup.exportAll,
    load: (file: BlobPart) => backup.importAll(new Blob([file]), { check }),
  };
  await store.openStore();
  vi.unstubAllEnvs();
  vi.stubGlobal("location", new URL("https://example.org/games/"));
  return tab;
}

const named = (names: string[], bots: (string | null)[] = []) =>
  names.map((name, seat) => ({ name: name.slice(0, 24), bot: bots[seat] ?? null }));

/** Stands in for `ktm.review.check`, which has tests of its own. Seat 1 wins every game. */
export const check = vi.fn(async (items: Unchecked[]) =>
  items.map(({ record, table, names = [] }): Checked | null => {
    if ((record ?? table)?.includes("lXft")) return null;
    const { players = names, bots, played = 0, game = null } = JSON.parse(record ?? table ?? "{}");
    return { players: named(players, bots), winners: record ? [1] : [], ...(table && { stored: { played, game } }) };
  }),
);

export const gameId = (number: number) => number.toString(16).padStart(32, "0");

export function game(number: number, fields: Partial<FinishedGame> = {}): FinishedGame {
  const names = ["Ava", "José", "Sara"];
  const record = JSON.stringify({ players: names, moves: ["rotate left", number] });
  const facts = { id: gameId(number), code: "111111", at: 1000 + number, players: named(names), record };
  return { ...facts, kind: "game", seat: 0, winners: [1], ...fields };
}

/** A table of the pocket app, in the middle of that game. */
export function table(code: string, number: number, moves: number, at = 1 + moves) {
  const stored = { played: 1000 * number + moves, game: gameId(number) };
  return { code, at, ...stored, json: JSON.stringify(stored) };
}

export const fileOf = (kept: object) =>
  JSON.stringify({
    kind: "ktm-games",
    format: 2,
    backend: "pocket",
    progress: { ladder: [], puzzles: {}, drill: 0 },
    tables: [],
    games: [],
    ...kept,
  });

/** Aborts each write of that game, or of any, as a browser does when the quota is passed. */
export function refuseGames(id?: string) {
  const { put } = IDBObjectStore.prototype;
  return vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(function (this: IDBObjectStore, row, key) {
    const request = put.call(this, row, key);
    if (this.name === "games" && key === (id ?? key)) this.transaction.abort();
    return request;
  });
}
