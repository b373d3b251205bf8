import { signal } from "@preact/signals";
import { Say, type Words } from "../words/phrase";
import "./toasts.css";

const SHOWN_MS = 4000;

const current = signal<Words | null>(null);
let timer: number | undefined;

export function toast(text: Words): void {
  current.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => {
    current.value = null;
  }, SHOWN_MS);
}

export function Toasts() {
  return (
    <div class="toasts" role="status">
      {current.value && (
        <p>
          <Say text={current.value} />
        </p>
      )}
    </div>
  );
}
