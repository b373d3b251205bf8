// Runs ktm.pocket.backend for the page, one call at a time. Long work goes on between the calls.
import type { PyodideInterface } from "pyodide";
import { isSaved, operations, transact } from "../device/database";
import { isWorthResuming } from "../device/merge";
import { APP_PATH } from "../device/path";
import {
  type Checked,
  type ErrorMessage,
  errorOf,
  type NewTable,
  type PuzzleReply,
  type ReviewReply,
  type ServerMessage,
  type Unchecked,
} from "../protocol";
import { newInvitation } from "../relay/invitation";
import { Background, Reviews, type Steps } from "./background";
import { type Archives, startPython } from "./python";
import { now, RunningTable, type Session } from "./table";

export interface Call {
  id: number;
  method: keyof Methods;
  args: unknown[];
}

export type News =
  | { type: "reply"; id: number; value: unknown; isSaved: boolean }
  | { type: "messages"; session: number; messages: ServerMessage[]; isSaved: boolean }
  | { type: "relay"; isOnline: boolean | null }
  | { type: "loaded" }
  | { type: "failed"; cause: string };

const tell = (news: News) => postMessage(news);
const fail = (fault: unknown) => tell({ type: "failed", cause: String(fault).trim().split("\n").at(-1) ?? "" });
const running = new Map<string, RunningTable>();

type PythonSteps<T> = Steps<T> & { destroy(): void };

let python: PyodideInterface;
let backend: {
  create(request: string, code: string, now: number): string;
  retry(record: string, move: number, code: string, now: number): string;
  warm_up(): PythonSteps<void>;
  check(items: string): string;
  review(record: unknown): PythonSteps<string>;
  puzzle(id: string, moves: string): string;
  key_of(token: string): string;
  Session(): Session;
};

/** One job runs at a time. After one has failed none runs, and the page starts a new worker. */
let queue = Promise.resolve();

function enqueue(job: () => Promise<void>): void {
  queue = queue.then(job);
  queue.catch(fail);
}

const background = new Background(enqueue);
const reviews = new Reviews((record) => inBackground(backend.review(record)));
let isWarm = false;

const inBackground = <T>(steps: PythonSteps<T>) => background.run(steps).finally(() => steps.destroy());

// Some of Pyodide's failures to start show only here, and leave its start waiting for ever.
addEventListener("unhandledrejection", ({ reason }) => backend || fail(reason));

async function review(id: string): Promise<ReviewReply | ErrorMessage> {
  const record = (await operations.game(id))?.record;
  return record ? JSON.parse(await reviews.get(record)) : errorOf("no_review");
}

function run(code: string): RunningTable {
  const table = new RunningTable(code, backend.Session(), {
    enqueue,
    keyOf: (token) => backend.key_of(token),
    async finished(code, type, id) {
      const game = await operations.game(id);
      if (game?.code !== code || !game.record) return errorOf("no_review");
      if (type === "record") return game.record;
      const reply = await reviews.getUnlessBusy(game.record)?.then(JSON.parse);
      return (type === "awards" && reply?.review?.awards) || reply || errorOf("busy");
    },
    tell: (session, messages) => tell({ type: "messages", session, messages, isSaved: isSaved() }),
    online: (isOnline) => tell({ type: "relay", isOnline }),
    gameEnded: (record) => void reviews.getUnlessBusy(record),
    closed() {
      running.delete(code);
      if (!running.size) tell({ type: "relay", isOnline: null });
    },
  });
  running.set(code, table);
  return table;
}

/** Carries the code of a table that a tab has opened. Any other tab there wakes, and finds that it is replaced. */
const tabs = new BroadcastChannel(`ktm-opened:${APP_PATH}`);
tabs.onmessage = ({ data }) => running.get(data)?.wake();

/** With the host's name, it is a table for friends. */
const create = (make: (code: string) => string, host?: string) =>
  transact({ tables: "all" }, ({ tables }): { code: string } | ErrorMessage => {
    const { invitation, secretKey } = host === undefined ? {} : newInvitation(host);
    let code: string;
    do code = invitation?.code ?? String(100_000 + Math.floor(Math.random() * 900_000));
    while (tables.has(code));
    const made = JSON.parse(make(code));
    if (!made.table) return made;
    for (const table of tables.values()) if (!isWorthResuming(table)) tables.delete(table.code);
    tables.set(code, { code, at: Date.now(), ...made.table, invitation: invitation?.fragment, secretKey });
    return { code };
  });

async function reviewRecord(record: Blob): Promise<ReviewReply | ErrorMessage> {
  // A file that was moved after it was chosen cannot be read.
  const bytes = await record.arrayBuffer().catch(() => new ArrayBuffer(0));
  const view = python.toPy(new Uint8Array(bytes));
  const pythonBytes = view.tobytes();
  const reply = inBackground(backend.review(pythonBytes));
  for (const proxy of [view, pythonBytes]) proxy.destroy();
  return JSON.parse(await reply);
}

function* check(items: Unchecked[]): Steps<(Checked | null)[] | ErrorMessage> {
  const found: (Checked | null)[] = [];
  for (const item of items) {
    const reply = JSON.parse(backend.check(JSON.stringify([item])));
    if (!Array.isArray(reply)) return reply;
    found.push(...reply);
    yield;
  }
  return found;
}

/** The queue does not wait for these. */
const longMethods = { review, reviewRecord, check: (items: Unchecked[]) => background.run(check(items)) };

const methods = {
  async start(archives: Archives) {
    python = await startPython(archives);
    backend = python.pyimport("ktm.pocket.backend");
  },
  async ping() {},
  create: (request: NewTable) =>
    create(
      (code) => backend.create(JSON.stringify(request), code, now()),
      request.private || request.tutorial ? undefined : request.name,
    ),
  retry: (record: string, move: number) => create((code) => backend.retry(record, move, code, now())),
  async open(session: number, code: string, relays: string[], link: string) {
    await (running.get(code) ?? run(code)).open(session, relays, link);
    tabs.postMessage(code);
    if (!isWarm) void inBackground(backend.warm_up());
    isWarm = true;
  },
  receive: async (code: string, session: number, text: string) => running.get(code)?.receive(session, text),
  close: async (code: string, session: number) => running.get(code)?.close(session),
  store(name: keyof typeof operations, args: unknown[]): Promise<unknown> {
    for (const [code, table] of running)
      if (name === "wipe" || (name === "remove" && args[1] === code)) table.end(errorOf("closed"));
    return Reflect.apply(operations[name], null, args);
  },
  ...longMethods,
  puzzle: async (id: string, moves: string[]) =>
    JSON.parse(backend.puzzle(id, JSON.stringify(moves))) as PuzzleReply | ErrorMessage,
};

export type Methods = typeof methods;

addEventListener("message", ({ data: { id, method, args } }: MessageEvent<Call>) =>
  enqueue(async () => {
    const call = (methods[method] as (...args: unknown[]) => Promise<unknown>)(...args);
    const replied = call.then((value) => tell({ type: "reply", id, value, isSaved: isSaved() }));
    if (method in longMethods) replied.catch(fail);
    else await replied;
  }),
);

tell({ type: "loaded" });
