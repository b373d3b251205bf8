// The host's side of the relay: it listens on every broker, and gives each guest a channel.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { Broker } from "./broker";
import { Channel } from "./channel";
import { LARGEST_COMMAND, textOf } from "./encoding";
import type { Invitation } from "./invitation";
import { respond } from "./noise";
import { newId, type Packet, readPacket, writePacket } from "./packets";

/** docs/relay.md states these. */
export const LIMITS = {
  channels: 40,
  handshakesPerSecond: 10,
  messagesAtOnce: 100,
  messagesPerSecond: 20,
  backlogChunks: 200,
};
const TICK_MS = 250;
const IDLE_MS = 10_000;
const SILENCE_MS = 25_000;
const FROZEN_MS = 2500;
/** How long the guests get to find the host again, before any clock may run out. */
const RETURN_MS = 8000;
const IDS_REMEMBERED = 10_000;

interface Guest {
  channel: Channel;
  broker: Broker;
  topic: string;
  /** To its handshake. It is dropped once the guest has used the channel. */
  reply?: Uint8Array;
  /** The brokers that have carried the reply since the last tick. Anyone can repeat a handshake. */
  repliedOn: Set<Broker>;
  allowance: number;
  /** Its messages that wait for their turn. Null stands for its closing of the channel. */
  waiting: (string | null)[];
  /** It has been sent its last message, so it can ask for nothing more. */
  isDone?: boolean;
}

interface Events {
  /** No guest's message is passed on until this has resolved, so a flood waits here and not ahead of the players. */
  receive(guest: string, text: string): Promise<void>;
  closed(guest: string): void;
  /** The guests could not reach the host for a while, and now may. */
  back(): void;
  /** False once every broker has failed. */
  online(isOnline: boolean): void;
}

export class Listener {
  private brokers: Broker[];
  private guests = new Map<string, Guest>();
  /** A guest chooses its id, and must not get one for which the table may still have messages. */
  private closedIds = new Set<string>();
  private isServing = false;
  private handshakes = LIMITS.handshakesPerSecond;
  private awakeAt = Date.now();
  private backAt = performance.now();
  private timer = setInterval(() => this.tick(), TICK_MS);

  constructor(
    urls: string[],
    private invitation: Invitation,
    private secretKey: string,
    private events: Events,
  ) {
    const listener = { receive: this.receive, changed: this.brokerChanged };
    this.brokers = urls.map((url) => new Broker(url, [`${invitation.topic}/host`], listener));
  }

  get isOnline(): boolean {
    return !this.brokers.every(({ hasFailed }) => hasFailed);
  }

  /** With `isLast`, the channel is closed once the message has arrived. */
  send(id: string, message: Uint8Array, isLast = false): void {
    const guest = this.guests.get(id);
    if (!guest || guest.isDone) return;
    guest.isDone = isLast;
    if (guest.channel.backlog > LIMITS.backlogChunks) this.drop(id);
    else guest.channel.send(message, isLast ? () => this.drop(id) : undefined);
  }

  /** Whether the guests have had their chance to answer, so that a clock may run out. */
  async isReachable(isAnyoneAbsent: boolean): Promise<boolean> {
    const guests = [...this.guests.values()].filter(({ reply }) => !reply);
    const isAwaited = isAnyoneAbsent || guests.some(({ channel }) => channel.heardAt <= this.backAt);
    if (isAwaited && performance.now() < this.backAt + RETURN_MS) return false;
    const used = guests.length ? guests.map(({ broker }) => broker) : [this.brokers.find(({ isUp }) => isUp)];
    return (await Promise.all(used.map((broker) => broker?.probe()))).every(Boolean);
  }

  /** Call it before acting on the time. A phone freezes a page without a word. */
  noticeFreeze(): void {
    const last = this.awakeAt;
    this.awakeAt = Date.now();
    if (this.awakeAt < last + FROZEN_MS) return;
    for (const broker of this.brokers) broker.wake();
    this.comeBack(this.brokers);
  }

  /** It says nothing to the guests, because another tab may go on with the table. */
  close(): void {
    clearInterval(this.timer);
    for (const { channel } of this.guests.values()) channel.close(true);
    for (const broker of this.brokers) broker.close();
    this.guests.clear();
  }

  private brokerChanged = (broker: Broker): void => {
    this.events.online(this.isOnline);
    if (!broker.isUp) return;
    const isMissed = [...this.guests.values()].some((guest) => guest.broker === broker);
    if (isMissed || this.brokers.every((other) => other === broker || !other.isUp)) this.comeBack([broker]);
    else this.announce(broker);
  };

  private comeBack(brokers: Broker[]): void {
    this.backAt = performance.now();
    for (const broker of brokers) this.announce(broker);
    for (const { channel } of this.guests.values()) channel.probe();
    this.events.back();
  }

  private announce(broker: Broker): void {
    this.publish(
      { broker, topic: `${this.invitation.topic}/all` },
      { kind: "host_is_back", id: newId(), body: Uint8Array.of() },
    );
  }

  private publish({ broker, topic }: Pick<Guest, "broker" | "topic">, packet: Packet): void {
    broker.publish(topic, writePacket(packet, this.invitation.macKey));
  }

  private receive = (bytes: Uint8Array, broker: Broker): void => {
    const packet = readPacket(bytes, this.invitation.macKey);
    const guest = packet && this.guests.get(packet.id);
    if (packet?.kind === "handshake") {
      const known = guest ?? this.greet(packet, broker);
      if (!known?.reply || known.repliedOn.has(broker)) return;
      known.repliedOn.add(broker);
      this.publish({ ...known, broker }, { kind: "reply", id: packet.id, body: known.reply });
    } else if (packet?.kind === "data" && guest?.channel.accept(packet.body)) {
      [guest.broker, guest.reply] = [broker, undefined];
    }
  };

  /** A handshake's body is the id of the guest's inbox, and then Noise's first message. */
  private greet({ id, body }: Packet, broker: Broker): Guest | undefined {
    if (this.closedIds.has(id) || this.handshakes < 1) return;
    this.handshakes--;
    if (this.guests.size >= LIMITS.channels) this.drop([...this.guests].find(([, { reply }]) => reply)?.[0] ?? "");
    if (this.guests.size >= LIMITS.channels) return;
    const { hostKey, psk, topic } = this.invitation;
    let agreed: ReturnType<typeof respond>;
    try {
      agreed = respond(hexToBytes(this.secretKey), hostKey, psk, body.subarray(8));
    } catch {
      return;
    }
    const channel = new Channel(agreed.keys, {
      largest: LARGEST_COMMAND,
      transmit: (sealed) => this.publish(guest, { kind: "data", id, body: sealed }),
      receive: (message) => (--guest.allowance < 0 ? this.drop(id) : void this.serve(guest, textOf(message))),
      closed: () => void this.serve(guest, null),
    });
    const guest: Guest = {
      channel,
      broker,
      topic: `${topic}/${bytesToHex(body.subarray(0, 8))}`,
      reply: agreed.reply,
      repliedOn: new Set(),
      allowance: LIMITS.messagesAtOnce,
      waiting: [],
    };
    this.guests.set(id, guest);
    return guest;
  }

  /** The guests take turns, with one message each. */
  private async serve(sender: Guest, message: string | null): Promise<void> {
    sender.waiting.push(message);
    if (this.isServing) return;
    this.isServing = true;
    while ([...this.guests.values()].some(({ waiting }) => waiting.length)) {
      for (const [id, { waiting, isDone }] of this.guests) {
        const text = waiting.shift();
        if (text === null) this.drop(id);
        else if (text !== undefined && !isDone) await this.events.receive(id, text);
      }
    }
    this.isServing = false;
  }

  private drop(id: string): void {
    this.guests.get(id)?.channel.close();
    if (!this.guests.delete(id)) return;
    const [oldest = ""] = this.closedIds.add(id);
    if (this.closedIds.size > IDS_REMEMBERED) this.closedIds.delete(oldest);
    this.events.closed(id);
  }

  private tick(): void {
    this.noticeFreeze();
    const refill = (has: number, perSecond: number, most: number) => Math.min(most, has + (perSecond * TICK_MS) / 1000);
    this.handshakes = refill(this.handshakes, LIMITS.handshakesPerSecond, LIMITS.handshakesPerSecond);
    if (!this.brokers.some(({ isUp }) => isUp)) return;
    for (const [id, guest] of this.guests) {
      guest.allowance = refill(guest.allowance, LIMITS.messagesPerSecond, LIMITS.messagesAtOnce - guest.waiting.length);
      guest.repliedOn.clear();
      if (performance.now() > Math.max(guest.channel.heardAt, this.backAt) + SILENCE_MS) this.drop(id);
      else if (!guest.reply) guest.channel.tick(IDLE_MS);
      if (guest.channel.unansweredFor > 1500) void guest.broker.probe();
    }
  }
}
