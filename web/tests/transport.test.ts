import { beforeEach, expect, test, vi } from "vitest";
import { httpTransport } from "../src/transport/http";
import { setHidden, state } from "./examples";

let sockets: FakeSocket[];
const latest = () => sockets.at(-1) as FakeSocket;

class FakeSocket {
  static OPEN = 1;
  readyState = 0;
  sent: object[] = [];
  onopen?: () => void;
  onclose?: () => void;
  onmessage?: (event: { data: string }) => void;

  constructor(readonly url: URL) {
    sockets.push(this);
  }
  send(data: string) {
    this.sent.push(JSON.parse(data));
  }
  close() {
    this.readyState = 3;
    this.onclose?.();
  }
  tell(message: object) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }
  open() {
    this.readyState = FakeSocket.OPEN;
    this.onopen?.();
    this.tell(state());
  }
}

beforeEach(() => {
  sockets = [];
  vi.stubGlobal("WebSocket", FakeSocket);
});

function connect() {
  const firsts: boolean[] = [];
  const connection = httpTransport.connect("123456", "token", (_, isFirst) => firsts.push(isFirst));
  return { connection, firsts };
}

test("a socket opens under the page's path, and sends nothing before its hello", () => {
  const { connection } = connect();
  expect(String(latest().url)).toBe("wss://example.org/games/api/tables/123456/socket");
  expect(connection.send({ type: "start" })).toBe(false);
  latest().open();
  expect(connection.send({ type: "start" })).toBe(true);
  expect(latest().sent).toEqual([{ type: "hello", token: "token" }, { type: "start" }]);
});

test("it tries again within two seconds however often it fails, and marks the first message after", () => {
  const { connection, firsts } = connect();
  latest().open();
  latest().tell(state());
  for (let failures = 1; failures < 10; failures++) {
    latest().close();
    vi.advanceTimersByTime(2000);
    expect([connection.online.value, sockets.length]).toEqual([false, failures + 1]);
  }
  latest().open();
  expect([connection.online.value, firsts]).toEqual([true, [true, false, true]]);
});

test("a socket that answers pings is kept, and a silent one is replaced", () => {
  connect();
  latest().open();
  vi.advanceTimersByTime(5000);
  expect(latest().sent.at(-1)).toEqual({ type: "ping" });
  latest().tell({ type: "pong" });
  vi.advanceTimersByTime(6000);
  expect(sockets).toHaveLength(1);
  vi.advanceTimersByTime(5000);
  expect(sockets).toHaveLength(2);
});

test("waking makes a new socket at once, and the old one is no longer heard", () => {
  const { firsts } = connect();
  const old = latest();
  old.open();
  setHidden(true);
  setHidden(false);
  old.tell(state());
  expect([sockets.length, old.readyState, firsts]).toEqual([2, 3, [true]]);
});

test("a closed connection stays closed", () => {
  connect().connection.close();
  setHidden(false);
  vi.advanceTimersByTime(60_000);
  expect(sockets).toHaveLength(1);
});

test.each([
  [async () => Response.json({ code: "locked", message: "" }, { status: 403 }), "locked"],
  [async () => new Response("<h1>Bad gateway</h1>", { status: 502 }), "offline"],
  [() => Promise.reject(new TypeError("no network")), "offline"],
])("a request that fails is refused with a code (%#)", async (reply, code) => {
  vi.stubGlobal("fetch", reply);
  await expect(httpTransport.joinTable("123456", { name: "Ava", token: "token" })).rejects.toMatchObject({ code });
});

const refusal = (code: string, status: number, headers = {}) => Response.json({ code }, { status, headers });

test("a request to a busy server is sent again by itself, no sooner than the server asks", async () => {
  const fetch = vi
    .fn()
    .mockResolvedValueOnce(refusal("too_fast", 429, { "Retry-After": "10" }))
    .mockResolvedValueOnce(refusal("busy", 503))
    .mockResolvedValueOnce(new Response("A tunnel's own page", { status: 429 }))
    .mockResolvedValueOnce(Response.json({ code: "123456", token: "token" }));
  vi.stubGlobal("fetch", fetch);
  const table = httpTransport.createTable({ name: "Ava" });
  await vi.advanceTimersByTimeAsync(9999);
  expect(fetch).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(35_000);
  expect(await table).toEqual({ code: "123456", token: "token" });
});

test("it gives up within 45 seconds, or once the player has gone to another page", async () => {
  const fetch = vi.fn(async () => refusal("busy", 503));
  vi.stubGlobal("fetch", fetch);
  const ask = () => httpTransport.fetchReview("id").catch(({ code }) => code);
  const stayed = ask();
  await vi.advanceTimersByTimeAsync(45_000);
  expect(await stayed).toBe("busy");

  fetch.mockClear();
  const left = ask();
  await vi.advanceTimersByTimeAsync(500);
  location.search = "table=123456";
  await vi.advanceTimersByTimeAsync(45_000);
  location.search = "";
  expect([await left, fetch.mock.calls.length]).toEqual(["busy", 1]);
});

test("a handshake that stalls is given up within 12 seconds, so that another can begin", () => {
  connect();
  const stalled = latest();
  vi.advanceTimersByTime(11_000);
  expect([stalled.readyState, sockets.length]).toEqual([3, 2]);
});
