import { batch, computed, signal } from "@preact/signals";
import type { Scene, State } from "../protocol";
import { type Note, notesAfter } from "./tutorial";

const FASTEST_PACE = 2.5;
/** The part of a scene after which its coins have landed and its verdict is known. */
const CLIMAX = 0.6;

/** Plays scenes one at a time, in order, and keeps the log of those played. */
export class Director {
  readonly scene = signal<Scene | null>(null);
  readonly queue = signal<Scene[]>([]);
  readonly log = signal<Scene[]>([]);
  readonly pastClimax = signal(false);
  /** The tutorial's notes that are still to be read. The next scene waits for them. */
  readonly notes = signal<readonly Note[]>([]);
  readonly idle = computed(() => !this.scene.value && !this.queue.value.length && !this.notes.value.length);
  /** The scene, while it shows a card that waits to be dismissed. */
  readonly secret = computed(() => {
    const scene = this.scene.value;
    return scene?.type === "looked" && scene.card ? { ...scene, card: scene.card } : null;
  });
  /** How long the present scene lasts. */
  seconds = 0;

  private state?: State;
  private opensAt = 0;
  private last = 0;
  private timer?: number;

  constructor(private reportSeen: (id: number) => void) {}

  receive(state: State): void {
    const before = this.state;
    this.state = state;
    this.opensAt = performance.now() + (state.asking?.opens_in ?? 0) * 1000;
    // A seat that is handed over brings its own looks, so the server starts its scenes again.
    const hasNewSeat = state.seats.some((seat) => !before?.seats.includes(seat));
    if (before?.games !== state.games || hasNewSeat || state.status === "lobby") this.reset();
    const deal = state.events.findLast((scene) => scene.type === "dealt")?.id ?? 0;
    const fresh = state.events.filter((scene) => scene.id > this.last && scene.id >= deal);
    // A spectator arrives with everything seen, but one who comes back has missed something.
    const watched = state.seats.length || !before ? state.seen : 0;
    this.last = fresh.at(-1)?.id ?? this.last;
    this.file(fresh.filter((scene) => scene.id <= watched));
    this.queue.value = [...this.queue.value, ...fresh.filter((scene) => scene.id > watched)];
    this.resume();
  }

  /** Nothing plays while the page is hidden, so that nobody misses a rotation. */
  resume = (): void => {
    const [next, ...rest] = this.queue.value;
    if (this.scene.value || !next || this.notes.value.length || document.hidden) return;
    this.seconds = next.seconds / this.pace();
    batch(() => {
      this.queue.value = rest;
      this.pastClimax.value = false;
      this.scene.value = next;
    });
    if (this.secret.value) return;
    if (!this.seconds) {
      queueMicrotask(() => this.scene.value === next && this.finish());
      return;
    }
    this.timer = setTimeout(
      () => {
        this.pastClimax.value = true;
        this.timer = setTimeout(this.finish, this.seconds * 1000 * (1 - CLIMAX));
      },
      this.seconds * 1000 * CLIMAX,
    );
  };

  /** Ends the present scene. */
  finish = (): void => {
    const scene = this.scene.value;
    if (!scene) return;
    clearTimeout(this.timer);
    batch(() => {
      this.file([scene]);
      if (this.state?.lesson) this.notes.value = notesAfter(this.log.value);
      this.scene.value = null;
      this.resume();
    });
    // Replaying a move of the cards after a reload would mislead, and a dismissed card must be gone.
    if (this.idle.value || ["looked", "rotated", "shuffled"].includes(scene.type)) this.reportSeen(scene.id);
  };

  /** Puts the present note away. */
  turnPage = (): void => {
    batch(() => {
      this.notes.value = this.notes.value.slice(1);
      this.resume();
    });
    if (this.idle.value) this.reportSeen(this.last);
  };

  /** Jumps to the present, or to the next card that waits to be seen. */
  skip = (): void => {
    const pending = this.pending();
    const secret = pending.findIndex((scene) => scene.type === "looked" && scene.card);
    const skipped = secret < 0 ? pending : pending.slice(0, secret);
    clearTimeout(this.timer);
    batch(() => {
      this.file(skipped);
      this.scene.value = null;
      this.queue.value = pending.slice(skipped.length);
      this.resume();
    });
    this.reportSeen(skipped.at(-1)?.id ?? 0);
  };

  /** The present scene and those after it. */
  pending(): Scene[] {
    return this.scene.value ? [this.scene.value, ...this.queue.value] : this.queue.value;
  }

  reset(): void {
    clearTimeout(this.timer);
    this.last = 0;
    this.scene.value = null;
    this.queue.value = [];
    this.log.value = [];
    this.notes.value = [];
  }

  /** Faster than life only when behind a table that will not wait. */
  private pace(): number {
    const { state } = this;
    if (!state || (state.seats.length && state.asking?.seconds_left == null)) return 1;
    const backlog = this.queue.value.reduce((sum, scene) => sum + scene.seconds, 0);
    const allowed = Math.max(0, this.opensAt - performance.now()) / 1000 + 0.5;
    return Math.min(FASTEST_PACE, Math.max(1, backlog / allowed));
  }

  private file(scenes: Scene[]): void {
    if (!scenes.length || !this.state) return;
    const forgets = this.state.terms.memory === "table";
    const hidesSecrets = forgets || this.state.seats.length > 1;
    const log = [...this.log.value, ...(hidesSecrets ? scenes.map(withoutSecrets) : scenes)];
    const lastTurn = log.filter((scene) => scene.type === "turn").at(-2);
    this.log.value = forgets && lastTurn ? log.slice(log.indexOf(lastTurn)) : log;
  }
}

export function withoutSecrets(scene: Scene): Scene {
  if (scene.type === "looked") return { ...scene, card: undefined };
  return scene.type === "shuffled" ? { ...scene, swapped: undefined } : scene;
}
