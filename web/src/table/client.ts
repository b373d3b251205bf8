import { batch, computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { preferences } from "../device/storage";
import type { ClientMessage, ErrorCode, Question, ServerMessage, State } from "../protocol";
import type { Connection, Transport } from "../transport/transport";
import { inReadersLanguage } from "../words/names";
import { words } from "../words/phrase";
import { toast, toastError } from "../words/toast";
import { LivePlayback } from "./live-playback";
import { OpenQuestion } from "./open-question";
import { TableSelectors } from "./selectors";

const FINAL = [
  "bad_link",
  "bad_token",
  "closed",
  "crowded",
  "damaged",
  "no_table",
  "private",
  "replaced",
  "unreadable",
  "unseated",
] as const;
export type Final = (typeof FINAL)[number];
const isFinal = (code: ErrorCode): code is Final => FINAL.includes(code as Final);

const LEAVING_MS = 3000;

/** This page's connection to one table. It hands each message to the playback and to the open question. */
export class TableClient extends TableSelectors {
  readonly connection: Connection;
  private readonly received = signal<State | null>(null);
  readonly latest = computed(() => {
    const state = this.received.value;
    return state && { ...state, players: inReadersLanguage(state.players) };
  });
  readonly playback = new LivePlayback((scene) => this.reportSeen(scene));
  /** Why the server has closed this connection for good. */
  readonly ended = signal<Final | null>(null);
  /** Whether a hold-to-see card is held. */
  readonly holding = signal(false);
  /** How it went, once the player has asked to leave. */
  readonly leaving = signal<"asked" | "unheard" | null>(null);
  /** Whether the last game has ended without its result being on this screen. */
  readonly hasMissedResult = signal(false);
  receivedAt = 0;

  readonly question = new OpenQuestion((message) => this.send(message));
  private seen = 0;

  /** The prompt, once its cause has been shown or its time is running out. */
  readonly choice = computed(() =>
    (this.playback.idle.value || (this.question.isUrgent.value && !this.playback.secret.value)) &&
    !this.question.isSent &&
    !this.latest.value?.paused
      ? this.question.choice.value
      : null,
  );

  constructor(
    transport: Pick<Transport, "connect">,
    code: string,
    readonly token: string | null,
  ) {
    super();
    this.connection = transport.connect(code, token, (message, isFirst) => batch(() => this.receive(message, isFirst)));
  }

  /** Only for parts that are drawn once a state has come. */
  get state(): State {
    return this.latest.value as State;
  }

  /** The seat is given up only when the table says so, because a dead connection takes messages without a word. */
  leave = (): void => {
    this.leaving.value = this.connection.send({ type: "leave" }) ? "asked" : "unheard";
    setTimeout(() => {
      this.leaving.value = "unheard";
    }, LEAVING_MS);
  };

  /** What the player is to be shown or asked now. */
  get panel(): "secret" | "note" | "watching" | "result" | "paused" | Question {
    const { state, playback } = this;
    if (playback.secret.value) return "secret";
    if (playback.notes.value.length) return "note";
    if (this.choice.value) return this.choice.value.prompt.question;
    if (!playback.idle.value) return "watching";
    if (state.status === "over") return "result";
    return state.paused ? "paused" : "watching";
  }

  /** Whether a card shows only while it is held. */
  get mustHold(): boolean {
    return this.isShared || preferences.holdToSee.value || this.playback.isFaceDown.value;
  }

  send(message: ClientMessage): boolean {
    const sent = this.connection.send(message);
    if (!sent) toast(words(this.connection.trouble?.value ? "relay.unsent" : "error.offline"));
    return sent;
  }

  close(): void {
    this.connection.close();
    this.playback.close();
    this.question.close();
  }

  end(why: Final): void {
    this.close();
    this.ended.value = why;
  }

  private reportSeen(event: number): void {
    this.seen = event;
    if (this.token) this.connection.send({ type: "seen", event });
  }

  private receive(message: ServerMessage, isFirst: boolean): void {
    switch (message.type) {
      case "state":
        // Whatever was lost with the last socket must be said again.
        if (isFirst) this.question.askAgain();
        if (isFirst && this.seen > message.seen) this.reportSeen(this.seen);
        this.show(message, isFirst);
        break;
      case "hint":
        if (message.prompt === this.question.choice.value?.prompt.id) this.question.choice.value.suggest(message);
        break;
      case "error":
        if (isFinal(message.code)) this.end(message.code);
        else {
          this.question.askAgain();
          toastError(message);
        }
    }
  }

  private show(state: State, isFirst: boolean): void {
    const previous = this.received.value;
    if (previous && previous.last_review !== state.last_review) this.hasMissedResult.value = true;
    this.receivedAt = performance.now();
    this.received.value = state;
    this.playback.receive(state);
    const hasBeenAway = !previous || ((isFirst || this.seemsAway) && this.playback.isFarBehind.value);
    if (state.status === "over" && hasBeenAway) this.playback.skip();
    // Whoever opens the page is there. In a game they say so themselves, once they have caught up.
    if (!previous && !document.hidden && state.status !== "playing" && this.seemsAway) this.send({ type: "back" });
    this.question.receive(state);
  }
}

export const TableContext = createContext<TableClient | null>(null);
export const useTable = () => useContext(TableContext) as TableClient;
