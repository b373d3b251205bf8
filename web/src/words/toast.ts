import { signal } from "@preact/signals";
import type { ErrorCode } from "../protocol";
import { type Words, words } from "./phrase";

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

export const toastError = ({ code }: { code: ErrorCode | "offline" }) => toast(words(`error.${code}`));
