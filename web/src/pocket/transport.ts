import { computed, effect, signal, untracked } from "@preact/signals";
import { moveStore, refresh, runHere, tableAt } from "../device/store";
import { POCKET_TOKEN } from "../device/tokens";
import type { ServerMessage } from "../protocol";
import { LARGEST_RECORD, Refused, type Transport } from "../transport/transport";
import { download, isSupported } from "./install";
import { linkTo, RELAYS } from "./relays";
import { Supervisor } from "./supervisor";

const receivers = new Map<number, (message: ServerMessage) => void>();
let lastSession = 0;

export const supervisor = new Supervisor({
  isSupported,
  download: (onProgress) => download.finish(onProgress),
  newWorker: () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
  receive(session, messages) {
    for (const message of messages) receivers.get(session)?.(message);
  },
});

/** The requests that wait for Python. */
const waiting = signal<Waiter[]>([]);
type Waiter = { resolve(): void; reject(why: Refused): void };

export const isAwaited = computed(() => waiting.value.length > 0);
/** Whether a table is on screen, or was until its worker died. */
export const isSeated = signal(false);

function release(settle: (request: Waiter) => void): void {
  for (const request of waiting.peek()) settle(request);
  waiting.value = [];
}

export const stopWaiting = () => release(({ reject }) => reject(new Refused("offline")));

effect(() => {
  if (supervisor.isReady) release(({ resolve }) => resolve());
});

const whenReady: Supervisor["call"] = async (method, ...args) => {
  if (!supervisor.isReady) {
    supervisor.startIfIdle();
    await new Promise<void>((resolve, reject) => {
      waiting.value = [...waiting.value, { resolve, reject }];
    });
  }
  return supervisor.call(method, ...args);
};

// Only a running worker knows of changes that the browser would not store.
const runInWorker: typeof runHere = (name, ...args) =>
  supervisor.call("store", name, args).catch(() => runHere(name, ...args) as never) as never;

effect(() => {
  const run = supervisor.isReady ? runInWorker : runHere;
  untracked(() => void moveStore(run));
});

/** Python in a worker of this page, with its tables in IndexedDB. */
export const ownTransport = {
  async createTable(table) {
    const { code } = await whenReady("create", table);
    await refresh();
    return { code, token: POCKET_TOKEN };
  },
  async createRetry(record, move) {
    const { code } = await whenReady("retry", record, move);
    return { code, token: POCKET_TOKEN };
  },
  connect(code, _token, receive) {
    supervisor.startIfIdle();
    const session = ++lastSession;
    const online = signal(true);
    // It runs again for each new worker, which finds the table as it was stored.
    const stop = effect(() => {
      const { isReady } = supervisor;
      untracked(() => {
        if (!isReady) {
          online.value = !receivers.has(session);
          return;
        }
        let isFirst = true;
        receivers.set(session, (message) => {
          online.value = isSeated.value = true;
          receive(message, isFirst);
          isFirst = false;
        });
        const fragment = tableAt(code)?.invitation;
        supervisor.post("open", session, code, RELAYS, fragment ? linkTo({ code, fragment }) : "");
      });
    });
    return {
      online,
      trouble: computed(() =>
        tableAt(code)?.invitation && supervisor.hasRelay.value === false
          ? ({ why: "no_broker", host: null } as const)
          : null,
      ),
      send(message) {
        if (supervisor.isReady) supervisor.post("receive", code, session, JSON.stringify(message));
        return supervisor.isReady;
      },
      close() {
        stop();
        if (receivers.delete(session)) supervisor.post("close", code, session);
        isSeated.value = receivers.size > 0;
      },
    };
  },
  check: (items) => whenReady("check", items),
  fetchReview: (id) => whenReady("review", id),
  async reviewRecord(record) {
    if (record.size > LARGEST_RECORD) throw new Refused("too_large");
    return whenReady("reviewRecord", record);
  },
  deleteReview: async () => {}, // The only copy is in Your games.
  fetchPuzzle: (id, moves) => whenReady("puzzle", id, moves),
} satisfies Partial<Transport>;
