// A table that this tab's worker runs: its storing, its timer, and its connections to the page and to guests.
import * as v from "valibot";
import { transact } from "../device/database";
import { amended } from "../device/merge";
import type { Summary, TableEntry } from "../device/shapes";
import { type ErrorMessage, isError, type PlayedGame, type ServerMessage, type State } from "../protocol";
import { difference, encode } from "../relay/encoding";
import { readInvitation } from "../relay/invitation";
import { Listener } from "../relay/listener";
import { newId } from "../relay/packets";
import { finishedGame, summarize } from "../table/summary";

/** The key of the device that a table is on, as in ktm/pocket/session.py. */
const DEVICE = "pocket";
const UNREACHABLE_RETRY_MS = 500;
/** For the guests to hear that the table is closed. */
const CLOSING_MS = 3000;
const RequestText = v.pipe(
  v.string(),
  v.parseJson(),
  v.variant("type", [
    v.object({
      type: v.literal("join"),
      player: v.object({
        name: v.string(),
        face: v.nullish(v.string()),
        token: v.string(),
        returns_as: v.nullish(v.number()),
      }),
    }),
    v.object({ type: v.literal("games"), token: v.string() }),
    v.object({ type: v.literal("hello"), token: v.string() }),
    v.object({ type: v.picklist(["record", "review", "awards"]), id: v.string() }),
  ]),
);

type Kind = "open" | "join" | "receive" | "disconnect" | "wake";

/** The docstring of `Session` in ktm/pocket/session.py describes a step. */
interface Step {
  table?: Pick<TableEntry, "json" | "played" | "game"> | null;
  finished?: { record: string; played: Record<string, PlayedGame> } | null;
  messages: [string, ServerMessage][];
  closed?: string[];
  wake_at?: number | null;
  has_guests?: boolean;
  has_absent?: boolean;
  ended?: ErrorMessage;
}

export interface Session {
  step(stored: string | undefined, now: number, kind: Kind, socket: string, text: string, hasStalled: boolean): string;
  destroy(): void;
}

/** What a table needs from the worker. */
interface Runtime {
  /** Runs the job after those before it. */
  enqueue(job: () => Promise<void>): void;
  keyOf(token: string): string;
  /** The reply to a guest's request for a finished game's record, review or awards. */
  finished(code: string, type: "record" | "review" | "awards", id: string): Promise<unknown>;
  tell(page: number, messages: ServerMessage[]): void;
  online(isOnline: boolean): void;
  gameEnded(record: string): void;
  closed(): void;
}

/** In seconds, as Python takes it. */
export const now = () => Date.now() / 1000;

export class RunningTable {
  /** The page's connections, by socket. */
  private pages = new Map<string, number>();
  /** The guests that are connected to the table, each with the last state that it was sent. */
  private guests = new Map<string, State>();
  /** The key that each guest's hello gave. */
  private keys = new Map<string, string>();
  private listener?: Listener;
  private summary?: Summary;
  private game?: string | null;
  private hasStalled = false;
  private isEnded = false;
  private timer?: number;

  constructor(
    private code: string,
    private session: Session,
    private runtime: Runtime,
  ) {}

  /** A table with an invitation goes on for its guests after its own page has left it, for as long as the tab lives. */
  async open(page: number, relays: string[], link: string): Promise<void> {
    const socket = newId();
    this.pages.set(socket, page);
    const { invitation: fragment = "", secretKey } = await this.step("open", socket, link);
    const invitation = readInvitation(fragment);
    if (this.isEnded || !invitation || !secretKey) return;
    const { enqueue, online } = this.runtime;
    this.listener ??= new Listener(relays, invitation, secretKey, {
      receive: (guest, text) => new Promise((served) => enqueue(() => this.serve(guest, text).finally(served))),
      closed: (guest) => enqueue(async () => void (this.forget(guest) && (await this.step("disconnect", guest)))),
      back: () => {
        this.hasStalled = true;
        this.wake();
      },
      online,
    });
    online(this.listener.isOnline);
  }

  async receive(page: number, text: string): Promise<void> {
    await this.step("receive", this.socketOf(page), text);
  }

  async close(page: number): Promise<void> {
    const socket = this.socketOf(page);
    await this.step("disconnect", socket);
    this.pages.delete(socket);
    if (!this.pages.size && !this.listener) this.end();
  }

  wake(): void {
    this.runtime.enqueue(async () => void (await this.step("wake")));
  }

  /** Guests are told only that the table is closed. If another tab has taken it, they find that tab by themselves. */
  end(why?: ErrorMessage): void {
    if (this.isEnded) return;
    this.isEnded = true;
    clearTimeout(this.timer);
    for (const page of this.pages.values()) if (why) this.runtime.tell(page, [why]);
    if (why?.code === "closed") {
      for (const guest of this.guests.keys()) this.listener?.send(guest, encode(why));
      setTimeout(() => this.listener?.close(), CLOSING_MS);
    } else this.listener?.close();
    this.session.destroy();
    this.runtime.closed();
  }

  private socketOf(page: number): string {
    return [...this.pages].find(([, other]) => other === page)?.[0] ?? "";
  }

  private async serve(guest: string, text: string): Promise<void> {
    const { success, output: request } = v.safeParse(RequestText, text);
    // Python says what is wrong with anything else.
    if (!success || this.guests.has(guest)) return void (await this.step("receive", guest, text));
    if (request.type === "hello") {
      await this.step("receive", guest, text);
      if (this.guests.has(guest)) this.keys.set(guest, this.runtime.keyOf(request.token));
      return;
    }
    const reply = (value: unknown) =>
      this.listener?.send(guest, encode(isError(value) ? value : { type: "reply", value }), true);
    if (request.type === "join") {
      await this.step("join", guest, JSON.stringify(request.player));
      reply(null); // After a refusal, this is not sent.
    } else if (request.type === "games") {
      const key = this.runtime.keyOf(request.token);
      const { sitters = {} } = await transact({ tables: [this.code] }, ({ tables }) => ({ ...tables.get(this.code) }));
      reply(Object.values(sitters).flatMap((played) => (played as Record<string, PlayedGame>)[key] ?? []));
    } else {
      // A review's steps run in this job's own queue, so waiting for it here would stop the worker for good.
      const found = this.runtime.finished(this.code, request.type, request.id);
      found.then(reply, (fault) => this.runtime.enqueue(() => Promise.reject(fault)));
    }
  }

  /** Returns the table's entry. */
  private async step(kind: Kind, socket = "", text = ""): Promise<Partial<TableEntry>> {
    if (this.isEnded) return {};
    const { code, game } = this;
    const [step, entry] = await transact({ tables: [code], games: game ? [game] : [] }, ({ tables, games }) => {
      this.listener?.noticeFreeze();
      const entry = tables.get(code) ?? { code, at: 0 };
      const step: Step = JSON.parse(this.session.step(entry.json, now(), kind, socket, text, this.hasStalled));
      this.hasStalled = false;
      for (const [to, message] of step.messages)
        if (message.type === "state" && (this.pages.has(to) || !this.pages.size)) this.summary = summarize(message);
      const { record = "", played = {} } = step.finished ?? {};
      const own = played[DEVICE];
      const sitters = own && this.listener ? { [own.id]: played } : {};
      if (step.ended?.code === "closed") tables.delete(code);
      else if (step.table)
        tables.set(code, amended(entry, { ...step.table, at: Date.now(), summary: this.summary, sitters }));
      if (step.table) this.game = step.table.game;
      if (own && !games.has(own.id)) games.set(own.id, finishedGame(own, record));
      return [step, entry] as const;
    });
    if (step.ended) this.end(step.ended);
    else {
      this.deliver(step);
      if (step.finished) this.runtime.gameEnded(step.finished.record);
      await this.schedule(step);
    }
    return entry;
  }

  /** Returns whether the guest was at the table. */
  private forget(guest: string): boolean {
    this.keys.delete(guest);
    return this.guests.delete(guest);
  }

  private deliver({ messages, closed = [], finished }: Step): void {
    // Before the state that tells of the ending, or each guest would ask for it.
    for (const [guest, key] of finished ? this.keys : []) {
      const [played, record] = [finished?.played[key], finished?.record];
      if (played) this.listener?.send(guest, encode({ type: "reply", value: { played, record } }));
    }
    for (const [socket, message] of messages) {
      const page = this.pages.get(socket);
      if (page) this.runtime.tell(page, [message]);
      else if (message.type === "state") {
        this.listener?.send(socket, encode(difference(this.guests.get(socket), message)));
        this.guests.set(socket, message);
      } else this.listener?.send(socket, encode(message), closed.includes(socket));
    }
    for (const socket of closed) this.forget(socket);
  }

  private async schedule({ wake_at, has_guests, has_absent = false }: Step): Promise<void> {
    clearTimeout(this.timer);
    if (!wake_at) return;
    // Bots that have yet to think, which is no timeout.
    if (wake_at <= now()) return void (await this.step("wake"));
    const wakeIfReachable = async () => {
      const { timer } = this;
      const isReachable = !has_guests || !this.listener || (await this.listener.isReachable(has_absent));
      if (timer !== this.timer || this.isEnded) return;
      this.hasStalled ||= !isReachable;
      if (isReachable) this.wake();
      else this.timer = setTimeout(wakeIfReachable, UNREACHABLE_RETRY_MS);
    };
    this.timer = setTimeout(wakeIfReachable, Math.ceil((wake_at - now()) * 1000));
  }
}
