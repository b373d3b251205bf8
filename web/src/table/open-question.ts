import { signal } from "@preact/signals";
import type { ClientMessage, State } from "../protocol";
import { Choice } from "./choice";

/** With this much left on its clock, a question is asked even though the scenes before it are still being shown. */
const URGENT_SECONDS = 10;
const CATCH_UP_SECONDS = 0.6;

/** The prompt that this device has to answer. */
export class OpenQuestion {
  readonly choice = signal<Choice | null>(null);
  readonly isUrgent = signal(false);
  private timer?: number;

  constructor(private send: (message: ClientMessage) => boolean) {}

  get isSent(): boolean {
    return this.choice.value?.isSent.value ?? false;
  }

  receive(state: State): void {
    const { prompt } = state;
    this.close();
    // After a pause or a stall, the question has its full time again.
    if ((prompt?.seconds_left ?? Infinity) > URGENT_SECONDS) this.isUrgent.value = false;
    if (prompt?.seconds_left != null && !state.paused) {
      const seconds = prompt.opens_in + Math.max(CATCH_UP_SECONDS, prompt.seconds_left - URGENT_SECONDS);
      this.timer = setTimeout(() => {
        this.isUrgent.value = true;
      }, seconds * 1000);
    }
    if (prompt?.id === this.choice.value?.prompt.id) return;
    this.isUrgent.value = false;
    this.choice.value = prompt && new Choice(prompt, state, this.send);
  }

  /** After an answer that was lost or refused. */
  askAgain(): void {
    if (this.choice.value) this.choice.value.isSent.value = false;
  }

  close(): void {
    clearTimeout(this.timer);
  }
}
