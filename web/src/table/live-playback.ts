import { preferences } from "../device/storage";
import { PACE_LENGTHS, type Scene, type State } from "../protocol";
import { Playback } from "./playback";
import type { PlaybackState, Shown } from "./reducer";
import { showsCard, withoutSecrets } from "./scenes";
import { markRead, unreadNotes } from "./tutorial";

const FASTEST_CATCH_UP = 2.5;

/** A playback that follows a table's states, and reports what has been watched. */
export class LivePlayback extends Playback {
  private state?: State;
  private opensAt = 0;
  private last = 0;

  constructor(private reportSeen: (id: number) => void) {
    super({
      waitsFor: (scene) => showsCard(scene) && !(scene.known && !preferences.holdToSee.value),
      remember: (log) => this.remember(log),
      notesAfter: (log) => (this.state?.lesson ? unreadNotes(this.state.code, log) : []),
      rate: (queue) => this.catchUpRate(queue),
      changed: (before, after) => this.report(before, after),
    });
  }

  receive(state: State): void {
    const previous = this.state;
    this.state = state;
    this.opensAt = performance.now() + (state.asking?.opens_in ?? 0) * 1000;
    // A seat that is handed over brings its own looks, so the backend starts its scenes again.
    const hasNewSeat = state.seats.some((seat) => !previous?.seats.includes(seat));
    if (previous?.games !== state.games || hasNewSeat || state.status === "lobby") {
      this.last = 0;
      this.dispatch({ type: "reset", frame: state.before ?? state.events[0]?.after });
    } else if (previous.settings.pace !== state.settings.pace) {
      const factor = PACE_LENGTHS[state.settings.pace] / PACE_LENGTHS[previous.settings.pace];
      this.dispatch({ type: "rescale", factor });
    }
    if (previous?.seats.some((seat) => !state.seats.includes(seat)))
      this.dispatch({ type: "keepOwnSecrets", seats: state.seats });
    const fresh = scenesOf(state).filter(({ id }) => id > this.last);
    // A spectator arrives with everything seen, but one who comes back has missed something.
    const watched = state.seats.length || !previous ? state.seen : 0;
    this.last = fresh.at(-1)?.id ?? this.last;
    this.dispatch({
      type: "add",
      played: fresh.filter(({ id }) => id <= watched),
      queued: fresh.filter(({ id }) => id > watched),
    });
  }

  dismissNote = (): void => {
    const [note] = this.notes.value;
    if (note && this.state) markRead(this.state.code, note);
    this.dispatch({ type: "dismissNote" });
  };

  /** Jumps to the present, or to the next card that waits to be seen while it still matters. */
  skip = (): void => {
    this.dispatch({ type: "skip", stopsAt: (scene) => showsCard(scene) && !scene.known && !this.state?.cards });
    if (!this.idle.peek()) this.reportSeen(this.log.peek().at(-1)?.id ?? 0);
  };

  private remember(log: Shown[]): Shown[] {
    const forgets = this.state?.terms.memory === "table";
    const kept = forgets || Number(this.state?.seats.length) > 1 ? log.map(withoutSecrets) : log;
    // The result tells who was caught out in the last few turns, so the ending forgets no more.
    const lastTurn = !this.state?.cards && kept.filter(({ type }) => type === "turn").at(-2);
    return forgets && lastTurn ? kept.slice(kept.indexOf(lastTurn)) : kept;
  }

  /** Replaying a move of the cards after a reload would mislead, and a dismissed card must be gone. */
  private report(before: PlaybackState, after: PlaybackState): void {
    const last = after.log.at(-1)?.id ?? 0;
    const done = [...before.showing, ...before.queue].filter(({ id }) => id <= last);
    const isShownOnce = done.some((scene) => showsCard(scene) || scene.type === "rotated" || scene.type === "shuffled");
    if (last && (isShownOnce || (this.idle.peek() && done.length + before.notes.length))) this.reportSeen(last);
  }

  /** Faster than life only when behind a table that will not wait. */
  private catchUpRate(queue: Scene[]): number {
    if (this.state?.seats.length && this.state.asking?.seconds_left == null) return 1;
    // The ending is never caught up with, and neither is the move that brings it.
    if (this.state?.cards && !this.isFarBehind.peek()) return 1;
    const backlog = queue.reduce((sum, scene) => sum + scene.seconds, 0);
    const allowed = Math.max(0, this.opensAt - performance.now()) / 1000 + 0.5;
    return Math.min(FASTEST_CATCH_UP, Math.max(1, backlog / allowed));
  }
}

/** The ending turns the cards up. A device that has watched it already is not sent it again. */
function scenesOf({ events, cards, before, seen, winners }: State): Shown[] {
  if (!cards) return events;
  const watched: Scene[] =
    before && !events.length ? [{ type: "ended", id: seen, seconds: 0, after: before, winners }] : [];
  return [...events, ...watched].map((scene) => (scene.type === "ended" ? { ...scene, cards } : scene));
}
