import { batch, computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { keepReview, preferences } from "../device/storage";
import { Link } from "../net/link";
import { toast } from "../parts/Toasts";
import type { ClientMessage, ErrorCode, PlayerInfo, ServerMessage, State } from "../protocol";
import { Narrator } from "../words/narration";
import { words } from "../words/phrase";
import { Choosing } from "./choosing";
import { Director } from "./director";

const FINAL = ["bad_token", "crowded", "damaged", "no_table", "replaced", "unseated"] as const;
export type Final = (typeof FINAL)[number];
const isFinal = (code: ErrorCode): code is Final => FINAL.includes(code as Final);

/** This page's place at one table: the latest state, the scenes still to show, and the choice being made. */
export class Sitting {
  readonly link: Link;
  readonly latest = signal<State | null>(null);
  readonly director = new Director((scene) => this.reportSeen(scene));
  /** Why the server has closed this page's place for good. */
  readonly ended = signal<Final | null>(null);
  /** Whether a hold-to-see card is held. */
  readonly holding = signal(false);
  receivedAt = 0;

  private readonly open = signal<Choosing | null>(null);
  private readonly answered = signal(false);
  private seen = 0;

  /** The prompt, once its cause has been shown. */
  readonly choosing = computed(() =>
    this.director.idle.value && !this.answered.value && !this.latest.value?.paused ? this.open.value : null,
  );

  constructor(
    readonly code: string,
    private token: string | null,
  ) {
    this.link = new Link(code, token, (message, isFirst) => batch(() => this.receive(message, isFirst)));
    document.addEventListener("visibilitychange", this.director.resume);
  }

  /** Only for parts that are drawn once a state has come. */
  get state(): State {
    return this.latest.value as State;
  }

  get isHost(): boolean {
    return this.state.me !== null && this.state.me === this.state.host;
  }

  /** Whether several people play on this device. */
  get isShared(): boolean {
    return this.state.seats.length > 1;
  }

  get host(): PlayerInfo | undefined {
    return [...this.state.players, ...this.state.waiting].find((player) => player.id === this.state.host);
  }

  /** Whether a bot is keeping this device's seat warm. */
  get isWarm(): boolean {
    return this.state.status === "playing" && this.state.seats.some((seat) => this.state.players[seat]?.stand_in);
  }

  /** Whether a card shows only while it is held. */
  get mustHold(): boolean {
    return this.isShared || preferences.holdToSee.value;
  }

  get narrator(): Narrator {
    return new Narrator(this.state.players, this.isShared ? null : this.state.seat);
  }

  send(message: ClientMessage): boolean {
    const sent = this.link.send(message);
    if (!sent) toast(words("error.offline"));
    return sent;
  }

  close(): void {
    this.link.close();
    this.director.reset();
    document.removeEventListener("visibilitychange", this.director.resume);
  }

  private reportSeen(event: number): void {
    this.seen = event;
    if (this.token) this.link.send({ type: "seen", event });
  }

  private receive(message: ServerMessage, isFirst: boolean): void {
    switch (message.type) {
      case "state":
        // Whatever was lost with the last socket must be said again.
        if (isFirst) this.answered.value = false;
        if (isFirst && this.seen > message.seen) this.reportSeen(this.seen);
        this.show(message);
        break;
      case "hint":
        if (message.prompt === this.open.value?.prompt.id) this.open.value.suggest(message.move);
        break;
      case "error":
        if (isFinal(message.code)) {
          this.close();
          this.ended.value = message.code;
        } else {
          this.answered.value = false;
          toast(words(`error.${message.code}`));
        }
    }
  }

  private show(state: State): void {
    const { prompt } = state;
    this.receivedAt = performance.now();
    this.latest.value = state;
    this.director.receive(state);
    if (state.review && this.token && this.isHost) keepReview(state.review, this.token);
    if (prompt?.id === this.open.value?.prompt.id) return;
    this.answered.value = false;
    this.open.value =
      prompt &&
      new Choosing(prompt, state, (move, seat) => {
        this.answered.value = this.send({ type: "move", prompt: prompt.id, move, seat });
      });
  }
}

export const SittingContext = createContext<Sitting | null>(null);
export const useSitting = () => useContext(SittingContext) as Sitting;
