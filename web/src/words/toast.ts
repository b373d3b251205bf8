import { signal } from "@preact/signals";
import type { Words } from "./phrase";

const SHOWN_MS = 4000;

export const currentToast = signal<Words | null>(null);
let timer: number | undefined;

export function toast(text: Words): void {
  currentToast.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => {
    currentToast.value = null;
  }, SHOWN_MS);
}
