import { signal } from "@preact/signals";
import { type ErrorMessage, isError, type ServerMessage } from "../protocol";
import { Refused } from "../transport/transport";
import type { Archives } from "./python";
import type { Call, Methods, News } from "./worker";

export type Status =
  | { stage: "idle" | "downloading" | "starting" | "ready" | "unsupported" | "download_failed" }
  | { stage: "failed"; cause?: string };

type Reply<M extends keyof Methods> = Exclude<Awaited<ReturnType<Methods[M]>>, ErrorMessage>;

interface Parts {
  isSupported(): boolean;
  download(onProgress: () => void): Promise<Archives>;
  newWorker(): Worker;
  receive(session: number, messages: ServerMessage[]): void;
}

const PING_MS = 5000;
/** How many pings may go unanswered. They are counted, not timed, because a phone's timers stop while it sleeps. */
const PATIENCE = { script: 2, start: 24, usual: 4 };
const RETRY_MS = 10_000;
/** A worker that dies sooner than this after a restart is not restarted again unasked. */
const RESTART_MS = 60_000;

/** Starts the worker, carries calls to it, and starts another if it dies. */
export class Supervisor {
  readonly status = signal<Status>({ stage: "idle" });
  /** False while the browser will not store what has been played. */
  readonly isSaved = signal(true);

  /** Whether a broker answers. Null while the worker hosts no table. */
  readonly hasRelay = signal<boolean | null>(null);

  private worker?: Worker;
  private calls = new Map<number, (value: unknown) => void>();
  private lastId = 0;
  private silence = 0;
  private awaited: keyof typeof PATIENCE = "script";
  private isFetching = false;
  private timer?: number;
  private restartedAt = Number.NEGATIVE_INFINITY;

  constructor(private parts: Parts) {}

  get isReady(): boolean {
    return this.status.value.stage === "ready";
  }

  get isHosting(): boolean {
    return this.hasRelay.peek() !== null;
  }

  /** A guest at somebody else's table needs no Python, so it is not fetched until something asks for it. */
  startIfIdle(): void {
    if (this.status.peek().stage === "idle") void this.start();
  }

  start = async (): Promise<void> => {
    if (!this.parts.isSupported()) return this.set({ stage: "unsupported" });
    this.set({ stage: "downloading" });
    await this.resume();
  };

  /** A download that has failed says so until something arrives. */
  resume = async (): Promise<void> => {
    if (this.isFetching || this.worker) return;
    clearTimeout(this.timer);
    this.isFetching = true;
    const archives = await this.parts.download(() => this.set({ stage: "downloading" })).catch(() => undefined);
    this.isFetching = false;
    if (archives) this.spawn(archives);
    else this.retryLater();
  };

  /** Rejects with `Refused` if the backend refuses, or if the worker dies first. */
  call<M extends keyof Methods>(method: M, ...args: Parameters<Methods[M]>): Promise<Reply<M>> {
    return new Promise((resolve, reject) => {
      const settle = (value: unknown) => {
        if (value instanceof Refused) reject(value);
        else if (isError(value)) reject(new Refused(value.code, value));
        else resolve(value as Reply<M>);
      };
      if (!this.worker) return settle(new Refused("offline"));
      this.calls.set(++this.lastId, settle);
      this.worker.postMessage({ id: this.lastId, method, args } satisfies Call);
    });
  }

  /** For a call whose answer does not matter. */
  post<M extends keyof Methods>(method: M, ...args: Parameters<Methods[M]>): void {
    this.call(method, ...args).catch(() => {});
  }

  private retryLater(): void {
    this.set({ stage: "download_failed" });
    this.timer = setTimeout(this.resume, RETRY_MS);
  }

  private spawn(archives: Archives): void {
    try {
      this.worker = this.parts.newWorker();
    } catch (fault) {
      this.fail(String(fault));
      return;
    }
    this.worker.onmessage = ({ data }) => this.hear(data);
    // Only a script that ran has a message.
    this.worker.onerror = ({ message }) => (message ? this.fail(message) : this.giveUp());
    this.silence = 0;
    this.awaited = "script";
    this.timer = setInterval(() => this.ping(), PING_MS);
    this.call("start", archives).then(
      () => {
        this.awaited = "usual";
        this.set({ stage: "ready" });
      },
      () => {},
    );
  }

  private hear(news: News): void {
    this.silence = 0;
    if (news.type === "failed") {
      this.fail(news.cause);
      return;
    }
    if (news.type === "loaded") {
      this.awaited = "start";
      this.set({ stage: "starting" });
      return;
    }
    if (news.type === "relay") {
      this.hasRelay.value = news.isOnline;
      return;
    }
    this.isSaved.value = news.isSaved;
    if (news.type === "messages") {
      this.parts.receive(news.session, news.messages);
    } else {
      this.calls.get(news.id)?.(news.value);
      this.calls.delete(news.id);
    }
  }

  /** A worker that the browser ends for its memory sends no event. */
  private ping(): void {
    if (++this.silence > PATIENCE[this.awaited]) this.giveUp();
    else if (this.isReady) this.post("ping");
  }

  private giveUp(): void {
    if (this.awaited === "script") {
      this.stopWorker();
      this.retryLater();
    } else this.fail("The worker does not answer.");
  }

  private fail(cause?: string): void {
    this.stopWorker();
    if (this.isReady && performance.now() > this.restartedAt + RESTART_MS) {
      this.restartedAt = performance.now();
      void this.start();
    } else {
      this.set({ stage: "failed", cause });
    }
  }

  private stopWorker(): void {
    clearInterval(this.timer);
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.hasRelay.value = null;
    for (const settle of this.calls.values()) settle(new Refused("offline"));
    this.calls.clear();
  }

  private set(status: Status): void {
    this.status.value = status;
  }
}
