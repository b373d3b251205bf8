import { batch, signal } from "@preact/signals";
import type { ClientMessage, Hint, Prompt, Spot, State } from "../protocol";
import { Draft } from "./draft";
import { Naming } from "./naming";

/** What a player has picked so far for one prompt. It outlives other people's updates, and ends with the prompt. */
export class Choice {
  readonly draft = signal<Draft | null>(null);
  readonly naming = signal<Naming | null>(null);
  readonly hint = signal<Hint | null>(null);
  /** Whether the last naming was not one that the server offers, as happens in the tutorial. */
  readonly misnamed = signal(false);
  /** Whether an answer is on its way. */
  readonly isSent = signal(false);

  constructor(
    readonly prompt: Prompt,
    state: State,
    private send: (message: ClientMessage) => boolean,
  ) {
    if (prompt.question === "look") this.draft.value = new Draft(prompt.moves, "look");
    if (prompt.question === "name") {
      const others = state.players.filter((_, seat) => seat !== prompt.seats[0]);
      this.naming.value = new Naming(others.map((player) => player.spot as Spot));
    }
  }

  get pickable(): Spot[] {
    return this.naming.value?.spots ?? this.draft.value?.pickable ?? [];
  }

  get picked(): (Spot | undefined)[] {
    return this.naming.value ? [this.naming.value.current] : (this.draft.value?.spots ?? []);
  }

  /** Starts a turn from a move, or from its first word. The Sheriff need not pick if every pick pays the same. */
  begin(move: string): void {
    const { moves, effects } = this.prompt;
    const picks = move === "sheriff" ? moves.filter((offered) => offered.startsWith(move)) : [];
    const outcomes = new Set(picks.map((pick) => JSON.stringify(effects[pick])));
    this.draft.value = Draft.of(moves, (outcomes.size === 1 && picks[0]) || move);
  }

  answer(move: string, seat?: number): void {
    this.isSent.value = this.send({ type: "move", prompt: this.prompt.id, move, seat });
  }

  pick = (spot: Spot): void => {
    if (!this.pickable.includes(spot)) return;
    if (this.prompt.question === "look") this.answer(`look ${spot}`);
    else if (this.naming.value) this.naming.value = this.naming.value.select(spot);
    else this.draft.value = this.draft.value?.toggle(spot) ?? null;
  };

  /** Sends the names, or starts them again if they would be refused. */
  name(move: string): void {
    this.misnamed.value = !this.prompt.moves.includes(move);
    if (this.misnamed.value) this.naming.value = new Naming(this.naming.value?.spots ?? []);
    else this.answer(move);
  }

  /** Whether the move being put together is the hinted one. */
  get followsHint(): boolean {
    return this.hint.value !== null && this.hint.value.move === (this.naming.value ?? this.draft.value)?.move;
  }

  /** Lays a hinted move out, ready to be played or changed. */
  suggest(hint: Hint): void {
    const { move } = hint;
    batch(() => {
      this.hint.value = hint;
      if (this.naming.value) this.naming.value = this.naming.value.withMove(move);
      else if (["look", "turn"].includes(this.prompt.question)) this.begin(move);
    });
  }
}
