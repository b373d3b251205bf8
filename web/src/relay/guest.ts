// A table on somebody else's phone: the wire protocol over the relay. All that the host sends is checked first.
import { type Schema, Validator } from "@cfworker/json-schema";
import { computed } from "@preact/signals";
import {
  type Award,
  type ClientMessage,
  errorOf,
  type NewPlayer,
  type ServerMessage,
  type State,
  type Wire,
} from "../protocol";
import { type Connection, type Receiver, Refused } from "../transport/transport";
import wire from "../wire-schema.json";
import type { Channel } from "./channel";
import { Dialer } from "./dialer";
import { applyDifference, encode, LARGEST_COMMAND, textOf } from "./encoding";
import type { Invitation } from "./invitation";
import { newId } from "./packets";

/** What a server does over HTTP. Each has a channel of its own, and is answered by a `reply` or an `error`. */
export type Request =
  | { type: "join"; player: NewPlayer }
  | { type: "games"; token: string }
  | { type: "record" | "review" | "awards"; id: string };

/** The host sends it unasked as a game ends, because the table may be closed before a guest could ask. */
export interface FinishedCopy {
  played: Wire["played"];
  record: string;
}

const PATIENCE_MS = 5000;
/** The host keeps a channel that it has heard nothing on for less than this. */
const LATE_HELLO_MS = 30_000;

/** The host would close the channel unread, and the next channel would send the same again. */
const isTooLarge = (message: { type: string }) => encode(message).length > LARGEST_COMMAND;

const { properties, $defs } = wire;
const SHAPES = {
  server: properties.server,
  join: {},
  games: { type: "array", items: properties.played, maxItems: 1000 },
  record: { type: "string" },
  review: properties.review,
  finished: {
    type: "object",
    properties: { played: properties.played, record: { type: "string" } },
    required: ["played", "record"],
  },
  awards: { type: "array", items: $defs.Award, maxItems: 8 },
};
type Replies = { join: unknown; games: Wire["played"][]; record: string; review: Wire["review"]; awards: Award[] };

const validators = new Map<string, Validator>();

function fits(shape: keyof typeof SHAPES, value: unknown): boolean {
  const validator = validators.get(shape) ?? new Validator({ ...SHAPES[shape], $defs } as Schema, "2020-12");
  validators.set(shape, validator);
  try {
    return validator.validate(value).valid;
  } catch {
    return false; // It holds `undefined`, or is nested too deeply.
  }
}

function parse(bytes: Uint8Array): Record<string, unknown> {
  try {
    return { ...JSON.parse(textOf(bytes)) };
  } catch {
    return {};
  }
}

/** Waits for an absent host only to join. Any other request fails, and is made again later or elsewhere. */
export function ask<R extends Request>(urls: string[], invitation: Invitation, request: R, signal?: AbortSignal) {
  return new Promise<Replies[R["type"]]>((resolve, reject) => {
    if (isTooLarge(request)) throw new Refused("too_large");
    function end(outcome: Record<string, unknown>) {
      dialer.close();
      clearInterval(patience);
      if (outcome.type === "reply" && fits(request.type, outcome.value)) resolve(outcome.value as Replies[R["type"]]);
      else if (outcome.type === "error" && fits("server", outcome)) reject(new Refused(outcome.code as never));
      else reject(new Refused(outcome.type === "offline" ? "offline" : "unreadable"));
    }
    const dialer = new Dialer(urls, invitation, {
      opened(channel) {
        channel.send(encode(request));
        return (bytes) => end(parse(bytes));
      },
    });
    const giveUp = () => request.type !== "join" && dialer.trouble.peek() && end({ type: "offline" });
    const patience = setInterval(giveUp, PATIENCE_MS);
    signal?.addEventListener("abort", () => end({ type: "offline" }));
  });
}

export class GuestConnection implements Connection {
  readonly online = computed(() => !this.dialer.trouble.value);
  readonly trouble = computed(() => {
    const why = this.dialer.trouble.value;
    return why && { why, host: this.invitation.hostName };
  });
  private dialer: Dialer;
  private channel?: Channel;
  /** Commands that the host may not have got. A new channel sends them again, and their ids make that safe. */
  private unacknowledged = new Set<ClientMessage>();
  private isHelloUnheard = false;
  /** Until then the hello of an abandoned channel may yet arrive, and take the seat from the channel in use. */
  private lateHelloUntil = 0;
  private listeners = new AbortController();

  constructor(
    urls: string[],
    private invitation: Invitation,
    private link: string,
    private token: string | null,
    private receive: Receiver,
    private keep: (game: FinishedCopy) => void,
  ) {
    this.dialer = new Dialer(urls, invitation, { opened: (channel) => this.greet(channel) });
    const [wake, { signal }] = [() => this.dialer.wake(), this.listeners];
    for (const event of ["visibilitychange", "pageshow", "online"]) addEventListener(event, wake, { signal });
    addEventListener("pagehide", (event) => event.persisted || this.close(), { signal });
  }

  send(message: ClientMessage): boolean {
    if (!this.channel || !this.online.peek()) return false;
    const command = message.type === "seen" || message.type === "hint" ? message : { id: newId(), ...message };
    if (isTooLarge(command)) this.receive(errorOf("too_large"), false);
    else this.transmit(command);
    return true;
  }

  close(): void {
    this.listeners.abort();
    this.dialer.close();
    this.channel = undefined;
  }

  private transmit(command: ClientMessage): void {
    this.unacknowledged.add(command);
    this.channel?.send(encode(command), () => this.unacknowledged.delete(command));
  }

  private greet(channel: Channel): (bytes: Uint8Array) => void {
    this.channel = channel;
    const hello: ClientMessage = { type: "hello", token: this.token };
    if (this.isHelloUnheard) this.lateHelloUntil = performance.now() + LATE_HELLO_MS;
    this.isHelloUnheard = true;
    channel.send(encode(hello), () => {
      this.isHelloUnheard = false;
    });
    for (const command of this.unacknowledged) this.transmit(command);
    // A first state makes the page ask its question again, but an answer that is sent again has not been lost.
    const isAnswering = [...this.unacknowledged].some(({ type }) => type === "move");
    let last: State | undefined;
    return (bytes) => {
      const [fields, isFirst] = [parse(bytes), !last && !isAnswering];
      if (fields.type === "reply" && fits("finished", fields.value)) return this.keep(fields.value as FinishedCopy);
      const whole = fields.type === "state" ? applyDifference(last, fields) : fields;
      const message = fits("server", whole) ? (whole as ServerMessage) : errorOf("unreadable");
      if (message.type === "state") last = message;
      // The host closes this channel, and the next one takes the seat back.
      if (message.type === "error" && message.code === "replaced" && performance.now() < this.lateHelloUntil) return;
      // The code says where the device stores things, and the link is shown to others, so neither is the host's to say.
      const own = { code: this.invitation.code, invitation: this.link };
      this.receive(message.type === "state" ? { ...message, ...own } : message, isFirst);
    };
  }
}
