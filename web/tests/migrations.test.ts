// The dumps and files are what release 0.2.0 wrote in Chromium.
import { openDB } from "idb";
import { beforeEach, expect, test, vi } from "vitest";
import pocket from "../../tests/releases/v0_2_0/browser-pocket.json";
import served from "../../tests/releases/v0_2_0/browser-served.json";
import savedPocket from "../../tests/releases/v0_2_0/saved-pocket.json";
import savedServed from "../../tests/releases/v0_2_0/saved-served.json";
import { game, newBrowser, openTab, refuseGames } from "./device";

type Dump = { localStorage: object; indexedDB: Record<string, Record<string, object>> };

async function restore(dump: Dump) {
  Object.assign(localStorage, dump.localStorage);
  for (const [name, stores] of Object.entries(dump.indexedDB)) {
    for (const [store, rows] of Object.entries(stores)) {
      const database = await openDB(name, 1, { upgrade: (created) => void created.createObjectStore(store) });
      for (const [key, row] of Object.entries(rows)) await database.put(store, row, key);
    }
  }
}

const withoutFormat = ({ format: _, ...rest }: { format: number }) => rest;

beforeEach(newBrowser);

test.each([
  ["served", served, savedServed, "test", "token"],
  ["pocket", pocket, savedPocket, "site", "json"],
])("the %s client's storage opens with all that its own saved file held", async (_, dump, saved, mode, key) => {
  await restore(dump);
  const tab = await openTab("/games/", mode);
  expect(await tab.allGames()).toEqual(saved.games.map(withoutFormat));
  expect(tab.progress.value).toEqual({
    ladder: ["braggart"],
    puzzles: { "2027-01-05": { solved: true, tries: 1 } },
    drill: 0,
  });
  expect(tab.openTables()).toMatchObject(saved.tables.map(({ data, ...table }) => ({ ...table, [key]: data })));
  expect(tab.openTables().slice(0, 2)).toMatchObject([{ notes: ["goal", "treasury"] }, { ladder: "cook" }]);
  expect(tab.preferences.name.value).toBe(JSON.parse(dump.localStorage["ktm.name"]));
});

test("games whose database would not open at the first visit come over at the next, and only once", async () => {
  await restore(served);
  const open = indexedDB.open.bind(indexedDB);
  const flaky = vi.spyOn(indexedDB, "open").mockImplementation((name, version) => {
    if (name === "ktm-games") throw new DOMException("", "UnknownError");
    return open(name, version);
  });
  expect(await (await openTab()).allGames()).toEqual([]);
  flaky.mockRestore();
  const next = await openTab();
  expect(await next.allGames()).toHaveLength(savedServed.games.length);
  await next.change("wipe");
  expect(await (await openTab()).allGames()).toEqual([]);
});

test("games that did not fit at the first visit come over at the next, whatever was stored meanwhile", async () => {
  await restore(served);
  const full = refuseGames();
  await (await openTab()).change("merge", { progress: { ladder: ["cook"], puzzles: {}, drill: 0 } });
  full.mockRestore();
  expect(await (await openTab()).allGames()).toHaveLength(savedServed.games.length);
});

test("every token comes over, of a seat and of a review", async () => {
  await restore(served);
  const tab = await openTab();
  const tokens = Object.entries(served.localStorage).filter(([key]) => key.startsWith("ktm.token."));
  expect(tokens.map(([key]) => tab.tokenFor(key.slice(-6)))).toEqual(tokens.map(([, token]) => JSON.parse(token)));
  const reviews: [string, string][] = JSON.parse(served.localStorage["ktm.reviews"]);
  expect(reviews.map(([id]) => [id, tab.tokenForReview(id)])).toEqual(reviews);
});

test("a record that only the pocket app's worker had is listed", async () => {
  await restore({ ...pocket, indexedDB: { "ktm-pocket": pocket.indexedDB["ktm-pocket"] } });
  const games = await (await openTab("/games/", "site")).allGames();
  expect(games).toMatchObject(savedPocket.games.map(({ id, seat, players }) => ({ id, seat, players })));
});

test("release 0.1.0's last table and preferences come over", async () => {
  const stored = {
    "ktm.lastTable": '"123456"',
    "ktm.token.123456": '"mine"',
    "ktm.sound": "false",
    "ktm.reviews": '[["ab","gone"]]',
  };
  await restore({ localStorage: stored, indexedDB: {} });
  const tab = await openTab();
  expect(tab.openTables()).toMatchObject([{ code: "123456", token: "mine" }]);
  expect([tab.preferences.sound.value, tab.tokenForReview("ab")]).toEqual([false, "gone"]);
  expect(await indexedDB.databases()).toHaveLength(1);
});

test("each copy of the app takes the old storage once, so a wipe lasts and spares the other", async () => {
  await restore(served);
  await (await openTab("/a/")).change("wipe");
  expect(await (await openTab("/a/")).allGames()).toEqual([]);
  expect(await (await openTab("/b/")).allGames()).toHaveLength(savedServed.games.length);
});

test("figures that may count a stand-in's moves are dropped, to be worked out again", async () => {
  const old = {
    ...game(1),
    record: '{"stand_ins": [3]}',
    figures: { decisions: 0, sound: 0, challenges: 1, caught: 1 },
  };
  await restore({ localStorage: {}, indexedDB: { "ktm-games": { games: { [old.id]: old } } } });
  expect(await (await openTab()).findGame(old.id)).toEqual({ ...old, figures: undefined });
});

test.each([
  ["served", savedServed, "test", "token"],
  ["pocket", savedPocket, "site", "json"],
])("the %s client's file of format 1 loads whole", async (_, saved, mode, key) => {
  const tab = await openTab(saved.host === "pocket" ? "/" : saved.host, mode);
  expect(await tab.load(JSON.stringify(saved))).toEqual({ added: saved.games.length, foreign: 0, unsound: 0 });
  expect(await tab.allGames()).toMatchObject(saved.games.map(({ format: _, winners: __, ...game }) => game));
  expect(tab.openTables()).toMatchObject(saved.tables.map(({ code, data }) => ({ code, [key]: data })));
  expect(tab.progress.value).toEqual(saved.progress);
});
