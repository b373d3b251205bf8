import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { isReaction, type Reaction } from "../protocol";
import { named, words } from "../words/phrase";
import { toast } from "../words/toast";
import type { TableClient } from "./client";

const REACTION_MS = 2500;

/** The reactions now on screen. */
export const reactions = signal<{ id: number; player: number; reaction: Reaction }[]>([]);

/** Shows each notice that comes after the page's first state. */
export function useNotices(table: TableClient): void {
  const { state } = table;
  const newest = state.notices.at(-1)?.id ?? 0;
  const shown = useRef(newest);
  useEffect(() => {
    for (const { id, kind, player } of state.notices.filter((notice) => notice.id > shown.current)) {
      const name = table.player(player)?.name ?? "";
      if (!isReaction(kind)) {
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

  const isDeputy = table.isHost && state.me !== state.host;
  useEffect(() => {
    if (isDeputy) toast(words("notice.deputy", { name: named(table.host?.name ?? "") }));
  }, [isDeputy]);
}
