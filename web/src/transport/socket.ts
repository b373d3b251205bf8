import { signal } from "@preact/signals";
import type { ClientMessage, ServerMessage } from "../protocol";
import type { Connection, Receiver } from "./transport";

const HEARTBEAT_MS = 5000;
const LONGEST_RETRY_MS = 2000;

/** A socket to one table that reconnects after a screen lock, lost Wi-Fi or a server restart. */
export class ReconnectingSocket implements Connection {
  readonly online = signal(true);
  private socket?: WebSocket;
  private timer?: number;
  private failures = 0;
  private heard = true;
  private listeners = new AbortController();

  constructor(
    private url: URL,
    private token: string | null,
    private receive: Receiver,
  ) {
    // After a screen lock a socket can be dead yet report OPEN, so waking always makes a new one.
    const wake = () => document.hidden || this.connect();
    const { signal } = this.listeners;
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("pageshow", (event) => event.persisted && wake(), { signal });
    addEventListener("online", wake, { signal });
    this.connect();
  }

  send(message: ClientMessage): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  close(): void {
    this.listeners.abort();
    this.drop();
  }

  private connect(): void {
    this.drop();
    const socket = new WebSocket(this.url);
    let isFirst = true;
    socket.onopen = () => this.send({ type: "hello", token: this.token });
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => {
      const message: ServerMessage = JSON.parse(data);
      this.heard = true;
      if (message.type === "state") {
        this.failures = 0;
        this.online.value = true;
      }
      this.receive(message, isFirst);
      isFirst = false;
    };
    this.socket = socket;
    this.heard = true;
    this.timer = setInterval(() => this.beat(), HEARTBEAT_MS);
  }

  private beat(): void {
    if (this.heard) {
      this.heard = false;
      this.send({ type: "ping" });
    } else {
      this.retry();
    }
  }

  private retry(): void {
    this.drop();
    this.online.value = false;
    const wait = Math.min(LONGEST_RETRY_MS, 200 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    this.timer = setTimeout(() => this.connect(), wait);
  }

  private drop(): void {
    clearTimeout(this.timer);
    const { socket } = this;
    if (!socket) return;
    this.socket = undefined;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close(); // Even in its handshake, because a browser opens no other to that server until it is over.
  }
}
