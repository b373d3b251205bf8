import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { PlayedGame } from "../src/protocol";
import type { Transport } from "../src/transport/transport";
import { game, gameId, newBrowser, openTab, refuseGames } from "./device";
import { state } from "./examples";

beforeEach(newBrowser);
afterEach(() => void vi.restoreAllMocks());

test("two tabs both count", async () => {
  const [one, other] = [await openTab(), await openTab()];
  one.addProgress({ ladder: ["cook"], drill: 7 });
  other.addProgress({ ladder: ["guard"], puzzles: { "1-1": { solved: true, tries: 2 } } });
  await Promise.all([
    one.amendTable("111111", { token: "mine", notes: ["goal"] }),
    other.amendTable("111111", { ladder: "cook", notes: ["odds"] }),
  ]);
  const later = await openTab();
  expect(later.progress.value).toEqual({
    ladder: ["cook", "guard"],
    puzzles: { "1-1": { solved: true, tries: 2 } },
    drill: 7,
  });
  expect(later.tables.value).toMatchObject([{ token: "mine", ladder: "cook", notes: ["goal", "odds"] }]);
});

test("a refresh that another overtakes still ends with the copy filled", async () => {
  const [one, other] = [await openTab("/a/"), await import("../src/device/database")];
  await other.operations.amendTable("111111", { token: "mine" });
  const [first] = [one.refresh(), one.refresh()];
  await first;
  expect(one.tokenFor("111111")).toBe("mine");
});

test("two copies at one origin share nothing, and wiping one leaves the other", async () => {
  for (const path of ["/a/", "/b/?games"]) {
    const tab = await openTab(path);
    expect([tab.preferences.name.value, tab.tokenFor("111111")]).toEqual(["", null]);
    tab.preferences.name.value = path;
    await tab.change("merge", { games: [game(1)], tables: [{ code: "111111", at: 1, token: path }] });
  }
  await (await openTab("/a/")).change("wipe");
  const [a, b] = [await openTab("/a/index.html"), await openTab("/b/")];
  expect([a.preferences.name.value, a.tokenFor("111111"), await a.allGames()]).toEqual(["/a/", null, []]);
  expect([b.tokenFor("111111"), await b.allGames()]).toEqual(["/b/?games", [game(1)]]);
});

test("with storage blocked, what is listed can be saved, and a seat outlives a reload", async () => {
  vi.stubGlobal("indexedDB", undefined);
  const tab = await openTab();
  await tab.saveToken("111111", "mine");
  tab.addProgress({ drill: 4 });
  await tab.change("merge", { games: [game(1)] });
  const file = await tab.save();
  expect((await openTab()).tokenFor("111111")).toBe("mine");

  newBrowser();
  const other = await openTab();
  await other.load(file);
  expect([other.tokenFor("111111"), other.progress.value.drill, await other.allGames()]).toEqual([
    "mine",
    4,
    [game(1)],
  ]);
});

test("what full storage refused is stored once there is room, beside what another tab stored meanwhile", async () => {
  const [tab, other] = [await openTab(), await openTab()];
  const full = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("", "QuotaExceededError");
  });
  await tab.change("merge", { games: [game(1)], progress: { ladder: ["cook"], puzzles: {}, drill: 0 } });
  full.mockRestore();
  await other.change("merge", { progress: { ladder: ["guard"], puzzles: {}, drill: 0 } });
  await tab.refresh();
  const later = await openTab();
  expect([later.progress.value.ladder, await later.allGames()]).toEqual([["cook", "guard"], [game(1)]]);
});

test("a write that is too large is reported and kept in memory, and later writes go through", async () => {
  const tab = await openTab();
  refuseGames(gameId(1));
  await tab.change("merge", { games: [game(1)] });
  await tab.change("merge", { games: [game(2)] });
  await tab.saveToken("111111", "mine");
  expect([tab.refusedChanges.value, await tab.allGames()]).toEqual([1, [game(2), game(1)]]);
  const later = await openTab();
  expect([later.tokenFor("111111"), await later.allGames()]).toEqual(["mine", [game(2)]]);
  await tab.change("remove", "games", gameId(1));
  expect(tab.unsavedRows.value).toBe(0);
});

const PHONE = `p${"0".repeat(20)}`;
const RECORD = game(1).record ?? "";

const played = (number: number, fields: Partial<PlayedGame> = {}): PlayedGame => ({
  id: gameId(number),
  code: "111111",
  ended_at: 1 + number / 1000,
  kind: "game",
  seats: [2],
  winners: [1],
  ...fields,
});

test("a game that did not fit is taken again after a reload, although its table was written meanwhile", async () => {
  const tab = await openTab();
  await tab.saveToken("111111", "mine");
  const full = refuseGames();
  await tab.keepGame("111111", played(1), RECORD);
  await tab.amendTable("111111", { notes: ["goal"] });
  const later = await openTab();
  full.mockRestore();
  await later.keepGame("111111", played(1), RECORD);
  expect([(await later.allGames()).length, later.tableAt("111111")?.collected]).toEqual([1, [gameId(1)]]);
});

test("a guest keeps only games that it had a seat in, under its own table's code and at no later date", async () => {
  const tab = await openTab();
  await tab.amendTable(PHONE, { invitation: "watched" });
  await tab.keepGame(PHONE, played(1), RECORD);
  await tab.saveToken(PHONE, "mine");
  for (const fields of [{ seats: [] }, { seats: [3] }, { winners: [3] }, { id: "x" }])
    await tab.keepGame(PHONE, played(2, fields), RECORD);
  for (const record of ["{", "{}", RECORD.padEnd(tab.FROM_A_PHONE.recordLength + 1)])
    await tab.keepGame(PHONE, played(3), record);
  await tab.keepGame(PHONE, played(4, { ended_at: 4e9 }), RECORD);
  expect(await tab.allGames()).toMatchObject([{ id: gameId(4), code: PHONE, at: Date.now() }]);
});

test.each([
  [PHONE, 200],
  ["111111", 202],
])("of 202 games at once from %s, %i are kept, and the rest in the next visit", async (code, kept) => {
  for (const total of [kept, 202]) {
    const tab = await openTab();
    await tab.saveToken(code, "mine");
    await Promise.all(Array.from({ length: 202 }, (_, number) => tab.keepGame(code, played(number), RECORD)));
    expect(await tab.allGames()).toHaveLength(total);
  }
});

test("a guest does not ask for a game that it has just been sent", async () => {
  const tab = await openTab();
  const playedGames = vi.fn(async () => []);
  const hearOf = (number: number) =>
    tab.collectIfLacking(PHONE, gameId(number), { playedGames } as unknown as Transport);
  await tab.saveToken(PHONE, "mine");
  await Promise.all([tab.keepGame(PHONE, played(1), RECORD), hearOf(1)]);
  expect(playedGames).not.toHaveBeenCalled();
  await hearOf(2);
  expect(playedGames).toHaveBeenCalledOnce();
});

test("games that ended while the page was closed are collected once, also with a void token", async () => {
  const tab = await openTab();
  const fetchRecord = vi
    .fn(async (_code: string, id: string) => game(Number.parseInt(id, 16)).record)
    .mockRejectedValueOnce("offline");
  const playedGames = async (_: string, token: string) => (token === "mine" ? [played(2), played(1)] : []);
  const collect = () => tab.collectGames("111111", { playedGames, fetchRecord } as unknown as Transport);
  await tab.saveToken("111111", "mine");
  await tab.forgetToken("111111");
  await collect();
  await collect();
  expect(await tab.allGames()).toEqual([game(2, { seat: 2 }), game(1, { seat: 2 })]);
  await tab.change("remove", "games", gameId(1));
  await collect();
  expect(await tab.allGames()).toHaveLength(1);
});

test("a game that was kept without its record gains it with its figures", async () => {
  const tab = await openTab();
  const { record, ...bare } = game(1);
  await tab.change("merge", { games: [bare] });
  const fetchReview = async () => ({ record, review: { winners: [1], summaries: [], advice: [] } });
  for (const kept of await tab.allGames()) await tab.addFigures(kept, { fetchReview } as unknown as Transport);
  expect(await tab.findGame(bare.id)).toMatchObject({ record, figures: { decisions: 0 } });
});

test("a ladder win counts from any seat, and not at a table whose players have changed", async () => {
  const tab = await openTab();
  const { noteLadderWin } = await import("../src/table/ladder");
  const { LADDER } = await import("../src/protocol");
  const won = (bots: (string | null)[]) => {
    const players = bots.map((bot) => ({ ...state().players[0], bot })) as never;
    noteLadderWin(state({ code: "111111", players, seat: bots.indexOf(null), winners: [bots.indexOf(null)] }));
    return tab.progress.value.ladder;
  };
  await tab.amendTable("111111", { ladder: "cook" });
  expect(won([null, "random", "random"])).toEqual([]);
  expect(won([...LADDER.cook, null])).toEqual(["cook"]);
});
