import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { toast } from "../parts/Toasts";
import type { Reaction } from "../protocol";
import { named, words } from "../words/phrase";
import type { Sitting } from "./sitting";

const REACTION_MS = 2500;

/** The reactions now on screen. */
export const reactions = signal<{ id: number; player: number; reaction: Reaction }[]>([]);

/** Shows each notice that comes after the page's first state. */
export function useNotices({ state }: Sitting): void {
  const newest = state.notices.at(-1)?.id ?? 0;
  const shown = useRef(newest);
  useEffect(() => {
    for (const { id, kind, player } of state.notices.filter((notice) => notice.id > shown.current)) {
      const name = [...state.players, ...state.waiting].find((other) => other.id === player)?.name ?? "";
      if (kind === "arrived") {
        toast(words("notice.arrived", { name: named(name) }));
        continue;
      }
      if (kind === "host" || kind === "seat_given" || kind === "timeout" || kind === "left") {
        toast(words(`notice.${kind}`, { name: named(name) }, player === state.me && state.seats.length < 2));
        continue;
      }
      reactions.value = [...reactions.value.filter((other) => other.player !== player), { id, player, reaction: kind }];
      setTimeout(() => {
        reactions.value = reactions.value.filter((other) => other.id !== id);
      }, REACTION_MS);
    }
    shown.current = newest;
  }, [newest]);
}
